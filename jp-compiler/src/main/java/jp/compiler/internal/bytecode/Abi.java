package jp.compiler.internal.bytecode;

import java.util.Arrays;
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
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.RuntimeClass;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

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

    public static final RuntimeClass CALLS = new RuntimeClass(Calls.class);
    public static final RuntimeClass COPIES = new RuntimeClass(Copies.class);
    public static final RuntimeClass CURSORS = new RuntimeClass(Cursors.class);
    public static final RuntimeClass GUARDS = new RuntimeClass(Guards.class);
    public static final RuntimeClass READS = new RuntimeClass(Reads.class);
    public static final RuntimeClass MONITORS = new RuntimeClass(Monitors.class);
    public static final RuntimeClass SHARING = new RuntimeClass(Sharing.class);
    public static final RuntimeClass REFLECTION = new RuntimeClass(Reflection.class);
    public static final RuntimeClass CLOSURES = new RuntimeClass(Closures.class);
    public static final RuntimeClass AGGREGATED_CALLS = new RuntimeClass(AggregatedCalls.class);
    public static final RuntimeClass CLIENT = new RuntimeClass(InvocationContext.class);
    public static final RuntimeClass SERVED = new RuntimeClass(ServerContext.class);

    /** In a closure's class: whether own code made the object. A copy has false. */
    public static final String OWN_FLAG = Companion.MEMBER_PREFIX + "own";

    private static final String MARKS = Type.getInternalName(WeaverMarks.class);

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

    /** Copies a method's code into the synthetic overload that own code calls. */
    public static MethodNode ownCopy(MethodNode original) {
        MethodNode copy = MethodNodes.copy(original);
        copy.access = (copy.access | Opcodes.ACC_SYNTHETIC) & ~Opcodes.ACC_VARARGS;
        copy.desc = ownDescriptor(original.desc);
        int added = (Type.getArgumentsAndReturnSizes(original.desc) >> 2) - (MethodNodes.isStatic(original) ? 1 : 0);
        for (AbstractInsnNode instruction : copy.instructions) {
            if (instruction instanceof VarInsnNode variable && variable.var >= added) {
                variable.var++;
            } else if (instruction instanceof IincInsnNode increment && increment.var >= added) {
                increment.var++;
            }
        }
        if (copy.localVariables != null) {
            copy.localVariables.stream().filter(local -> local.index >= added).forEach(local -> local.index++);
        }
        copy.maxLocals++;
        return copy;
    }
}
