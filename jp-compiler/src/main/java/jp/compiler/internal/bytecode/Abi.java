package jp.compiler.internal.bytecode;

import java.util.Arrays;
import java.util.List;
import jp.gen.AggregatedCalls;
import jp.gen.BodyMarker;
import jp.gen.Calls;
import jp.gen.Closures;
import jp.gen.Companion;
import jp.gen.Copies;
import jp.gen.Cursors;
import jp.gen.Generated;
import jp.gen.Guards;
import jp.gen.Monitors;
import jp.gen.ObjectMovedError;
import jp.gen.Reads;
import jp.gen.Reflection;
import jp.gen.SharedMonitor;
import jp.gen.Sharing;
import jp.gen.WeaverMarks;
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
public final class Abi {
    public static final Type OBJECT = Type.getType(Object.class);
    public static final Type OBJECTS = Type.getType(Object[].class);
    public static final Type THROWABLE = Type.getType(Throwable.class);
    public static final Type MOVED = Type.getType(ObjectMovedError.class);
    public static final Type BODY_MARKER = Type.getType(BodyMarker.class);
    public static final Type GENERATED = Type.getType(Generated.class);
    public static final Type SHARED_MONITOR = Type.getType(SharedMonitor.class);
    public static final Type COMPANION = Type.getType(Companion.class);
    public static final Type REFERENCE = Type.getType(RemoteReference.class);
    public static final Type OPERATION = Type.getType(Operation.class);
    public static final Type INVOCATION = Type.getType(InvocationContext.class);
    public static final Type SERVER = Type.getType(ServerContext.class);

    public static final Target CALLS = new Target(Calls.class);
    public static final Target COPIES = new Target(Copies.class);
    public static final Target CURSORS = new Target(Cursors.class);
    public static final Target GUARDS = new Target(Guards.class);
    public static final Target READS = new Target(Reads.class);
    public static final Target MONITORS = new Target(Monitors.class);
    public static final Target SHARING = new Target(Sharing.class);
    public static final Target REFLECTION = new Target(Reflection.class);
    public static final Target CLOSURES = new Target(Closures.class);
    public static final Target AGGREGATED_CALLS = new Target(AggregatedCalls.class);
    public static final Target CLIENT = new Target(InvocationContext.class);
    public static final Target SERVED = new Target(ServerContext.class);

    /** In a closure's class: whether own code made the object. A copy has false. */
    public static final String OWN_FLAG = Companion.MEMBER_PREFIX + "own";

    private static final String MARKS = Type.getInternalName(WeaverMarks.class);

    /** A runtime class whose public methods have distinct names, so that descriptors are written once, in Java. */
    public static final class Target {
        private final Class<?> type;
        private final List<java.lang.reflect.Method> methods;

        Target(Class<?> type) {
            this.type = type;
            this.methods = List.of(type.getMethods());
        }

        public MethodInsnNode call(String name) {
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

        public boolean declares(MethodInsnNode call) {
            return call.owner.equals(Type.getInternalName(type));
        }

        public Handle handle(String name) {
            MethodInsnNode call = call(name);
            return new Handle(Opcodes.H_INVOKESTATIC, call.owner, name, call.desc, false);
        }
    }

    private Abi() {}

    public static boolean isMark(AbstractInsnNode instruction, String name) {
        return instruction instanceof MethodInsnNode call && call.owner.equals(MARKS) && call.name.equals(name);
    }

    /** The descriptor of a method's body, or of a closure's constructor for own code. */
    public static String ownDescriptor(String descriptor) {
        Type[] parameters = Type.getArgumentTypes(descriptor);
        Type[] longer = Arrays.copyOf(parameters, parameters.length + 1);
        longer[parameters.length] = BODY_MARKER;
        return Type.getMethodDescriptor(Type.getReturnType(descriptor), longer);
    }

    /** From the descriptor of a body, that of the private method to which it forwards. See {@code BodyVisibility}. */
    public static String privateDescriptor(String ownDescriptor) {
        return ownDescriptor.replace(BODY_MARKER.getDescriptor() + ")", "[" + BODY_MARKER.getDescriptor() + ")");
    }

    /** Undoes {@link #ownDescriptor}, and leaves any other descriptor as it is. */
    public static String plainDescriptor(String descriptor) {
        return descriptor.replace(BODY_MARKER.getDescriptor() + ")", ")");
    }

    /** Whether a call only initializes a remote class, and perhaps reads a variable that every node keeps. */
    public static boolean isInitializing(MethodInsnNode call) {
        return call.name.startsWith(initializeMethod("")) || call.name.startsWith(replicaMethod(""));
    }

    /** Named for its class, because static methods are inherited. */
    public static String initializeMethod(String className) {
        return Companion.MEMBER_PREFIX + "init$" + className.replace('/', '$');
    }

    /** Reads a static variable that every node keeps. */
    public static String replicaMethod(String field) {
        return Companion.MEMBER_PREFIX + "replica$" + field;
    }

    /** Reads a protected field for a class in another package. */
    public static String getterMethod(String field) {
        return Companion.MEMBER_PREFIX + "get$" + field;
    }

    public static String setterMethod(String field) {
        return Companion.MEMBER_PREFIX + "set$" + field;
    }

    /** What ends the name of the context's method that reads or writes a type. */
    public static String valueSuffix(Type type) {
        if (isReference(type)) {
            return "Object";
        }
        String name = type.getClassName();
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    public static boolean isReference(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
    }

    /** The type of an array's elements, or {@code Object} if the type is no array. */
    public static Type elementOf(Type array) {
        return array.getSort() == Type.ARRAY
                ? Type.getType(array.getDescriptor().substring(1))
                : OBJECT;
    }
}
