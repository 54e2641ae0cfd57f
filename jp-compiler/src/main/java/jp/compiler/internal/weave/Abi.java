package jp.compiler.internal.weave;

import java.util.Arrays;
import java.util.List;
import jp.gen.Calls;
import jp.gen.Closures;
import jp.gen.Companion;
import jp.gen.Copies;
import jp.gen.Cursors;
import jp.gen.Generated;
import jp.gen.Guards;
import jp.gen.Marks;
import jp.gen.Monitors;
import jp.gen.Moved;
import jp.gen.Own;
import jp.gen.Reads;
import jp.gen.Reflection;
import jp.gen.Runs;
import karmi.reference.RemoteReference;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import karmi.transport.ServerContext;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The runtime members that generated code uses, and the names of generated members. Released class files depend on both. */
final class Abi {
    static final Type OBJECT = Type.getType(Object.class);
    static final Type OBJECTS = Type.getType(Object[].class);
    static final Type THROWABLE = Type.getType(Throwable.class);
    static final Type MOVED = Type.getType(Moved.class);
    static final Type OWN = Type.getType(Own.class);
    static final Type GENERATED = Type.getType(Generated.class);
    static final Type COMPANION = Type.getType(Companion.class);
    static final Type REFERENCE = Type.getType(RemoteReference.class);
    static final Type OPERATION = Type.getType(Operation.class);
    static final Type INVOCATION = Type.getType(InvocationContext.class);
    static final Type SERVER = Type.getType(ServerContext.class);

    static final Target CALLS = new Target(Calls.class);
    static final Target COPIES = new Target(Copies.class);
    static final Target CURSORS = new Target(Cursors.class);
    static final Target GUARDS = new Target(Guards.class);
    static final Target READS = new Target(Reads.class);
    static final Target MONITORS = new Target(Monitors.class);
    static final Target REFLECTION = new Target(Reflection.class);
    static final Target CLOSURES = new Target(Closures.class);
    static final Target RUNS = new Target(Runs.class);
    static final Target CLIENT = new Target(InvocationContext.class);
    static final Target SERVED = new Target(ServerContext.class);

    /** In a closure's class: whether own code made the object. A copy has false. */
    static final String OWN_FLAG = Companion.MEMBER_PREFIX + "own";

    private static final String MARKS = Type.getInternalName(Marks.class);

    /** A runtime class whose public methods have distinct names, so that descriptors are written once, in Java. */
    static final class Target {
        private final Class<?> type;
        private final List<java.lang.reflect.Method> methods;

        Target(Class<?> type) {
            this.type = type;
            this.methods = List.of(type.getMethods());
        }

        MethodInsnNode call(String name) {
            java.lang.reflect.Method method = methods.stream()
                    .filter(candidate -> candidate.getName().equals(name))
                    .findFirst()
                    .orElseThrow();
            return new MethodInsnNode(
                    type.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKESTATIC,
                    Type.getInternalName(type),
                    name,
                    Type.getMethodDescriptor(method));
        }

        boolean declares(MethodInsnNode call) {
            return call.owner.equals(Type.getInternalName(type));
        }

        Handle handle(String name) {
            MethodInsnNode call = call(name);
            return new Handle(Opcodes.H_INVOKESTATIC, call.owner, name, call.desc, false);
        }
    }

    private Abi() {}

    static boolean isMark(AbstractInsnNode instruction, String name) {
        return instruction instanceof MethodInsnNode call && call.owner.equals(MARKS) && call.name.equals(name);
    }

    /** The descriptor of a method's body, or of a closure's constructor for own code. */
    static String ownDescriptor(String descriptor) {
        Type[] parameters = Type.getArgumentTypes(descriptor);
        Type[] longer = Arrays.copyOf(parameters, parameters.length + 1);
        longer[parameters.length] = OWN;
        return Type.getMethodDescriptor(Type.getReturnType(descriptor), longer);
    }

    /** From the descriptor of a body, that of the private method to which it forwards. See {@link BodyVisibility}. */
    static String privateDescriptor(String ownDescriptor) {
        return ownDescriptor.replace(OWN.getDescriptor() + ")", "[" + OWN.getDescriptor() + ")");
    }

    /** Undoes {@link #ownDescriptor}, and leaves any other descriptor as it is. */
    static String plainDescriptor(String descriptor) {
        return descriptor.replace(OWN.getDescriptor() + ")", ")");
    }

    /** Whether a call only initializes a remote class, and perhaps reads a variable that every node keeps. */
    static boolean isInitializing(MethodInsnNode call) {
        return call.name.startsWith(initializeMethod("")) || call.name.startsWith(replicaMethod(""));
    }

    /** Named for its class, because static methods are inherited. */
    static String initializeMethod(String className) {
        return Companion.MEMBER_PREFIX + "init$" + className.replace('/', '$');
    }

    /** Reads a static variable that every node keeps. */
    static String replicaMethod(String field) {
        return Companion.MEMBER_PREFIX + "replica$" + field;
    }

    /** Reads a protected field for a class in another package. */
    static String getterMethod(String field) {
        return Companion.MEMBER_PREFIX + "get$" + field;
    }

    static String setterMethod(String field) {
        return Companion.MEMBER_PREFIX + "set$" + field;
    }

    /** What ends the name of the context's method that reads or writes a type. */
    static String valueSuffix(Type type) {
        if (isReference(type)) {
            return "Object";
        }
        String name = type.getClassName();
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    static boolean isReference(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
    }
}
