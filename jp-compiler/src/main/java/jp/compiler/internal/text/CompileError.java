package jp.compiler.internal.text;

/** Every error that {@code jpc} reports about a program, beyond javac's own. The first line is the rule, the second a way out. */
public enum CompileError {
    UNMAPPABLE_CHARACTER(
            "unmappable character (0x%02X) for encoding %s",
            "Name the file's encoding with -encoding, or save it as UTF-8."),
    CLASS_IN_TWO_MODULES(
            "class %s is also in another module", "Java cannot run two modules with the same package. Rename one."),
    REPLICATED_CLASS(
            "replicated classes are not supported yet",
            "Use a remote class, or keep data that never changes in a @ReadOnly static final of one."),
    REPEATED_REMOTE("repeated modifier", "Write remote or @RemoteClass once."),
    NOT_A_CLASS("%s cannot be remote", "%s"),
    NOT_TOP_LEVEL_OR_STATIC("%s class cannot be remote%s", "Declare it as a top-level class or a static nested class."),
    LOCAL_SUPERCLASS(
            "remote class %s cannot extend %s, which is not remote",
            "Make the superclass remote, or keep an object of it in a field."),
    FORK_JOIN_SUPERCLASS(
            "remote class %s cannot be a fork-join task of the JDK, which stays on one node",
            "Drop remote, and extend %s. Any node can then steal the task."),
    ANNOTATION_NAME(
            "jpc cannot tell from this file's imports that %s is a remote class",
            "Import jp.lang.RemoteClass, or write the modifier remote."),
    HIDDEN_THREAD(
            "the superclass of %s could be this package's Thread or java.lang.Thread",
            "Write the superclass's qualified name."),
    FINALIZER("remote class %s cannot have a finalize method", "Release what it holds in a close method."),
    MISPLACED_READ_ONLY(
            "@ReadOnly applies only to a static final variable of a remote class",
            "Remove the annotation, or declare %s static final in a remote class."),
    MISPLACED_READ_ONLY_METHOD(
            "@ReadOnly applies only to a method with a body in a remote class, and not to a static one",
            "Remove the annotation from %s, and put it on the instance methods that run on the object."),
    READ_ONLY_WRITES(
            "@ReadOnly method %s changes its object here, and would change only a cached copy",
            "Remove the annotation, or move the change to another method."),
    READ_ONLY_CALLS_WRITER(
            "@ReadOnly method %s calls code that assigns the field %s, and would change only a cached copy",
            "Remove the annotation, or move that call to another method."),
    MISPLACED_CACHED("%s cannot be @Cached, because it is %s", "%s"),
    FINAL_ASSIGNED("cannot assign a value to final variable %s", "Only its class's initializer sets it."),
    PARAMETER_CHANGED(
            "static method %s runs on node 0, so it would change only a copy of its parameter %s",
            "It runs there because it %s. %s the new value, or move the change to a method that does not."),
    NOT_SHAREABLE(
            "%s is @Shared, so it cannot hold an object of %s, but only primitives, immutable values, remote objects and arrays of these",
            "%s"),
    SHARED_VALUE(
            "@Shared cannot share %s, which is neither an array nor static",
            "Make it an array of one element, a static variable, or a field of a remote object."),
    SHARED_READ_ONLY(
            "%s cannot be both @Shared and @ReadOnly", "Keep @Shared if its elements change, and otherwise @ReadOnly."),
    SHARED_OVERRIDE(
            "parameter %s is @Shared here, but not in the method of %s that this overrides",
            "Mark it there too, since callers go by that declaration."),
    SHARED_HANDLE(
            "a VarHandle of the @Shared variable %s would act on this node alone",
            "Use a jp.sync.RemoteCounter, or change the variable in a static synchronized method."),
    AT_WITHOUT_NODE("@at needs an int expression", "Write the node after it, as in /** @at 1 */."),
    AT_WITHOUT_NEW(
            "@at is not followed by a new of a remote class in the same statement",
            "Put the comment directly before such a new, or remove it."),
    AT_REPEATED("this new already has an @at comment", "Remove one of the two."),
    AT_EXPRESSION("in this @at comment: %s", "The comment must hold an int expression that is valid at the new."),
    REPLICATED_MONITOR(
            "every node keeps its own %s, so its monitor would not exclude other nodes",
            "Lock a static final Object of the remote class, or the class itself."),
    COPIED_MONITOR(
            "this would use the monitor of a copy of %s, which excludes nobody",
            "Write the field's path directly in synchronized (...), or before wait or notify."),
    ASYNC_NOT_ONE_CALL(
            "an asynchronous call must be one call on the lambda's parameter, as in w -> w.solve(i)",
            "Work on the result with thenApply, or move the rest into a method of the remote class."),
    ASYNC_PARAMETER_USED(
            "%s only names the target of the asynchronous call, and cannot be used in its arguments",
            "Use the variable that holds the object."),
    ASYNC_METHOD(
            "%s cannot be called asynchronously: it is not an instance method that one of the program's remote classes declares",
            "Call it from such a method, or give the target the type of its remote class."),
    UNREACHABLE_AT_OWNER(
            "this remote access needs %s, which is not accessible from another package",
            "Make it public, or move the access into a method of the remote class."),
    UNSUPPORTED_EXPRESSION(
            "jpc cannot give this expression its meaning across nodes: %s",
            "Split it, with its operands in local variables."),
    GENERATED_EXPRESSION(
            "an annotation processor wrote an expression that jpc cannot give its meaning across nodes: %s",
            "Write this code by hand, or let it call a method of the remote object instead of using its field."),
    TOO_LARGE("code too large for %s, with what jpc adds to it", "Split it."),
    OTHER_FORMAT(
            "class %s has class-file format %d, but this jpc has format %d", "Compile that class again with this jpc.");

    private final String rule;
    private final String wayOut;

    CompileError(String rule, String wayOut) {
        this.rule = rule;
        this.wayOut = wayOut;
    }

    public String describe(Object... arguments) {
        return (rule + "\n" + wayOut).formatted(arguments);
    }
}
