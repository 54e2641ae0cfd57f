package jp.internal.inspect;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import karmi.serial.Copier;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** What is known of the JDK's methods, whose code is not read. One that is not listed as reading may change what it is given. */
final class KnownJdkMethods {
    private static final Pattern THREADS = Pattern.compile(
            "java/lang/Thread(\\.<init>|\\.startVirtualThread|\\$Builder).*"
                    + "|java/util/Timer.*|java/util/concurrent/(Executor|ForkJoin|Scheduled|ThreadFactory|ThreadPool|Recursive"
                    + "|Completion|Submission|Structured|CompletableFuture\\.(then|when|handle|exceptionally|\\w+Async)).*");

    private static final Pattern KEEPERS = Pattern.compile(
            "java/lang/((Inheritable)?ThreadLocal|System\\.getProperties|ref/"
                    + "|reflect/(Field|Method|Constructor)).*|java/(awt/|net/http/|nio/channels/Asynchronous).*|javax/.*|jp/gen/Reflect.*");

    private static final Pattern OF_THE_NODE = Pattern.compile("java/io/(File|RandomAccessFile|Console).*"
            + "|java/io/Print(Stream|Writer)\\.<init>|java/nio/(file/File|channels/).*|java/net/(?!URI|URLEn|URLDe).*"
            + "|java/lang/(Runtime\\.|Process|System\\.(nanoTime|identityHashCode|getenv)).*");

    private static final Pattern COMPUTING = Pattern.compile(
            "java/(lang/\\w+|io/(PrintStream|\\w+Exception)|math/.*|time/.*|text/.*|nio/charset/.*|util/.*|lang/System\\$Logger)");

    private static final Pattern CONTAINERS =
            Pattern.compile("java/lang/(Object|Iterable|Comparable|CharSequence|Number"
                    + "|String(Builder|Buffer))|java/util/(concurrent/)?\\w*(Collection|List|Set|Map|Map\\$\\w*Entry|Queue|Deque|Vector"
                    + "|Stack|Hashtable|Dictionary|Properties|Iterator|Enumeration|Optional|Date|SummaryStatistics)"
                    + "|java/util/concurrent/(atomic|locks)/.*");

    /** These find a place by a key or an index, or only tell a size. */
    private static final String LOOKUPS =
            "get|getOrDefault|getProperty|containsKey|size|length|isEmpty|isPresent|getClass"
                    + "|elementAt|charAt|sum|(int|long|float|double)Value|requireNonNull|(read|write)Lock|(un)?lock|unlockRead"
                    + "|tryOptimisticRead|validate|orElse|orElseThrow";

    private static final Pattern LOOKUP = Pattern.compile(LOOKUPS);

    /** An iterator's {@code next} is among them, since no state holds an iterator of the JDK. */
    private static final Pattern READER = Pattern.compile(
            LOOKUPS
                    + "|contains(Value|All)?|(lastI|i)ndexOf|equals|hashCode|toString|compareTo|clone|toArray|stream|forEach(Remaining)?"
                    + "|(list|descending)?[iI]terator|spliterator|has(Next|Previous|MoreElements)|next(Element|Index)?|previous(Index)?"
                    + "|keys|elements|values|(entry|key|navigableKey|descendingKey)Set|(head|tail|sub|descending)(Map|Set|List)|reversed"
                    + "|(first|last|floor|ceiling|lower|higher)(Key|Entry|Element)?|peek(First|Last)?|element|comparator|empty|search"
                    + "|get(First|Last|Key|Value|Time|Plain|Acquire|Count|Sum|Min|Max|Average)|before|after|sub(string|Sequence)|chars"
                    + "|cardinality|intersects|(next|previous)(Set|Clear)Bit|mappingCount|map|flatMap|filter|ifPresent|orElseGet");

    /** These only read the collections and arrays that they take, and give something new. */
    private static final Pattern COPIER =
            Pattern.compile("<init>|clone|toArray|copyOf(Range)?|of|stream|toList|collect|concat");

    private static final Pattern ARGUMENT_READER = Pattern.compile(COPIER.pattern()
            + "|(add|put|contains|remove|retain)All|(deep)?([eE]quals|[hH]ashCode|[tT]oString)|hash|binarySearch|asList|max|min"
            + "|frequency|disjoint|unmodifiable\\w+|join|format(ted)?|print(f|ln)?|valueOf|append|compare|mismatch|contains"
            + "|contentEquals|and|andNot|or|xor|intersects");

    private KnownJdkMethods() {}

    private static String memberOf(MethodInsnNode call) {
        return call.owner + "." + call.name;
    }

    static boolean usesThreads(MethodInsnNode call) {
        return THREADS.matcher(memberOf(call)).matches();
    }

    /** Whether it may keep an object where other code finds it, or run code that is not named. */
    static boolean keepsObjects(MethodInsnNode call) {
        return KEEPERS.matcher(memberOf(call)).matches();
    }

    static boolean dependsOnNode(MethodInsnNode call) {
        return OF_THE_NODE.matcher(memberOf(call)).matches();
    }

    /** Whether it works only on its operands, in the calling thread. Two collectors would give back an element as their own. */
    static boolean onlyComputes(MethodInsnNode call) {
        return COMPUTING.matcher(call.owner).matches()
                && !usesThreads(call)
                && !keepsObjects(call)
                && !dependsOnNode(call)
                && !call.name.matches("parallel.*|reducing|collectingAndThen|wait|notify(All)?");
    }

    static boolean isImmutable(String internalName) {
        return Copier.isImmutableJdkClass(internalName.replace('/', '.'))
                || internalName.matches("java/lang/Enum|java/time/.*|java/util/concurrent/TimeUnit");
    }

    static boolean isLookup(String method) {
        return LOOKUP.matcher(method).matches();
    }

    /** For a method of a collection, an iterator or the like. */
    static boolean isReader(String method) {
        return READER.matcher(method).matches();
    }

    static boolean givesCopy(String method) {
        return COPIER.matcher(method).matches();
    }

    static boolean callsToString(String method) {
        return method.matches("(deepT|t)oString|valueOf|append|insert|format(ted)?|print.*|makeConcat.*|log");
    }

    /** Whether it leaves this operand as it is. A receiver is operand 0. */
    static boolean onlyReads(Class<?> host, MethodInsnNode call, int operand) {
        boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
        if (operand == 0 && !isStatic) {
            return isImmutable(call.owner)
                    || isFunction(BytecodeReader.load(host, call.owner))
                    || (CONTAINERS.matcher(call.owner).matches() && isReader(call.name));
        }
        Class<?> type = BytecodeReader.load(host, Type.getArgumentTypes(call.desc)[isStatic ? operand : operand - 1]);
        if (call.name.equals("arraycopy")) {
            return operand == 0;
        }
        if (type.isPrimitive() || type == Object.class || isFunction(type) || isImmutable(Type.getInternalName(type))) {
            return true;
        }
        boolean target = call.name.equals("toArray") || (operand == 0 && call.name.equals("addAll"));
        return !target
                && (type.isArray()
                        || CONTAINERS.matcher(Type.getInternalName(type)).matches())
                && !call.owner.matches("java/util/Formatter|java/text/.*")
                && ARGUMENT_READER.matcher(call.name).matches();
    }

    static boolean isFunction(Class<?> type) {
        return type == Comparator.class || type.isAnnotationPresent(FunctionalInterface.class);
    }

    /** The functional interfaces among its parameters. */
    static List<Class<?>> functionsOf(Class<?> host, MethodInsnNode call) {
        return Stream.of(Type.getArgumentTypes(call.desc))
                .<Class<?>>map(parameter -> BytecodeReader.load(host, parameter))
                .filter(KnownJdkMethods::isFunction)
                .toList();
    }
}
