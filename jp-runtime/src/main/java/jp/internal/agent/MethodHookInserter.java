package jp.internal.agent;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SWAP;

import jp.gen.Companion;
import jp.internal.checks.insert.ArrayOperands;
import jp.internal.reflect.MethodHandleHooks;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Puts the hooks into one method. It adds no jump, so the method's stack map frames stay valid. */
final class MethodHookInserter extends MethodVisitor {
    private static final Type OBJECT = Type.getObjectType("java/lang/Object");
    private static final Type FIELD = Type.getObjectType("java/lang/reflect/Field");
    private static final Type CLASS = Type.getObjectType("java/lang/Class");
    private static final Type STRING = Type.getObjectType("java/lang/String");

    /** By {@link Type#getSort}. */
    private static final String[] BOXES = {
        "Void", "Boolean", "Character", "Byte", "Short", "Integer", "Float", "Long", "Double"
    };

    private static final String LINK_ACCESS =
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)"
                    + "Ljava/lang/invoke/CallSite;";

    private final ClassHookInserter host;
    private final String key;

    MethodHookInserter(ClassHookInserter host, String key, @Nullable MethodVisitor writer) {
        super(ASM9, writer);
        this.host = host;
        this.key = key;
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        host.variableCounts.put(key, maxLocals);
        super.visitMaxs(maxStack, maxLocals);
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode == MONITORENTER && !host.file.isFromJpc) {
            super.visitInsn(DUP);
            hook(Interception.LOCAL_USE, "beforeLocking", Type.VOID_TYPE, OBJECT);
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        if (opcode == PUTFIELD
                && mayBeShared(Type.getType(descriptor))
                && !host.file.isFromJpc
                && host.hierarchy.isJpcField(owner, name)) {
            super.visitInsn(DUP);
            super.visitLdcInsn(Type.getObjectType(owner));
            super.visitLdcInsn(name);
            hook(Interception.MARKED_FIELDS, "storing", Type.VOID_TYPE, OBJECT, CLASS, STRING);
        }
        if (host.file.isFromJpc || owner.equals(host.file.name) || !host.hierarchy.isRemoteField(owner, name)) {
            super.visitFieldInsn(opcode, owner, name, descriptor);
            return;
        }
        Type type = Type.getType(descriptor);
        boolean reads = opcode == GETFIELD || opcode == GETSTATIC;
        if (!reads) {
            box(type);
        }
        if (opcode == GETSTATIC || opcode == PUTSTATIC) {
            super.visitInsn(ACONST_NULL);
        }
        if (opcode == PUTSTATIC) {
            super.visitInsn(SWAP);
        }
        super.visitLdcInsn(Type.getObjectType(owner));
        super.visitLdcInsn(name);
        if (reads) {
            hook(Interception.FIELD_HOOKS, "read", OBJECT, OBJECT, CLASS, STRING);
            unbox(type);
        } else {
            hook(Interception.FIELD_HOOKS, "write", Type.VOID_TYPE, OBJECT, OBJECT, CLASS, STRING);
        }
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof Handle target && makesLambda(bootstrap) && host.needsBridge(target)) {
                host.changed.add(key);
                arguments[i] = host.bridgeTo(target, Type.getArgumentTypes(descriptor));
            }
        }
        super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
    }

    /** Other bootstrap methods take handles too, but their operands are not what a lambda captures. */
    private static boolean makesLambda(Handle bootstrap) {
        return bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                || bootstrap.getOwner().equals("jp/gen/Closures");
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        Interception interception =
                opcode == INVOKESPECIAL ? null : Interception.of(owner, name, descriptor, host.file.isFromJpc);
        if (interception != null) {
            intercept(interception, opcode, owner, name, descriptor);
        } else if (owner.equals(Interception.VAR_HANDLE) && mayNeedHook(name, descriptor)) {
            host.changed.add(key);
            Type[] operands = operandsOf(false, owner, descriptor);
            String hooks = host.hookClass(Interception.HANDLE_HOOKS, "link", LINK_ACCESS);
            super.visitInvokeDynamicInsn(
                    name,
                    Type.getMethodDescriptor(Type.getReturnType(descriptor), operands),
                    new Handle(H_INVOKESTATIC, hooks, "link", LINK_ACCESS, false));
        } else {
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            if (endsPath(opcode, owner)) {
                hook("jp/internal/reflect/FieldCopies", "verify", Type.VOID_TYPE);
            }
        }
    }

    /** Whether an access through a {@code VarHandle} may be to a remote field, or store an array in a marked one. */
    private boolean mayNeedHook(String name, String descriptor) {
        Type[] arguments = Type.getArgumentTypes(descriptor);
        int coordinates = MethodHandleHooks.coordinatesOf(name, arguments.length);
        if (coordinates != 1 || arguments[0].getSort() != Type.OBJECT) {
            return coordinates == 0;
        }
        return host.hierarchy.mayBeRemote(arguments[0].getInternalName())
                || (arguments.length > 1 && mayBeShared(arguments[arguments.length - 1]));
    }

    private boolean mayBeShared(Type value) {
        return host.sharing != null && ArrayOperands.mayBeArray(value);
    }

    /** Whether this is a path's final call, as in {@code GSON.toJson(this)}, which may run a library's code. */
    private boolean endsPath(int opcode, String owner) {
        return (opcode == INVOKEVIRTUAL || opcode == INVOKEINTERFACE)
                && host.file.name.endsWith(Companion.SUFFIX)
                && !owner.equals(host.file.name)
                && !owner.startsWith("[")
                && !RuntimeAgent.leavesAlone(owner)
                && (opcode == INVOKEINTERFACE || !owner.startsWith("java/"))
                && !host.hierarchy.isRemote(owner);
    }

    private void intercept(Interception how, int opcode, String owner, String name, String descriptor) {
        Type result = Type.getReturnType(descriptor);
        Type[] operands = operandsOf(opcode == INVOKESTATIC, owner, descriptor);
        if (how.kind() == Interception.Kind.REPLACE) {
            if (opcode != INVOKESTATIC) {
                operands[0] = OBJECT;
            }
            hook(how.hookClass(), how.hook(), result, operands);
            return;
        }
        spill(operands);
        if (how.kind() == Interception.Kind.CHECK_ARGUMENT) {
            load(operands, 1, 2);
            hook(how.hookClass(), how.hook(), Type.VOID_TYPE, OBJECT);
            if (mayBeShared(operands[operands.length - 1])) {
                load(operands, 1, 3);
                load(operands, operands.length - 1, operands.length);
                hook(Interception.MARKED_FIELDS, "storingAt", Type.VOID_TYPE, OBJECT, Type.LONG_TYPE, OBJECT);
            }
        }
        if (how.kind() == Interception.Kind.CHECK_CALL) {
            load(operands, 0, operands.length);
            hook(how.hookClass(), how.hook(), Type.VOID_TYPE, operands);
        }
        if (how.kind() == Interception.Kind.FIELD_SET) {
            load(operands, 0, 1);
            load(operands, 0, 2);
            hook(how.hookClass(), "targetOfSet", OBJECT, FIELD, OBJECT);
            load(operands, 2, 3);
        } else {
            load(operands, 0, operands.length);
        }
        super.visitMethodInsn(opcode, owner, name, descriptor, false);
        followCall(how, result, operands);
    }

    private void followCall(Interception how, Type result, Type[] operands) {
        switch (how.kind()) {
            case FILTER_RESULT -> {
                load(operands, 0, operands.length);
                hook(how.hookClass(), how.hook(), result, prepend(result, operands));
            }
            case REPORT_RECEIVER -> {
                load(operands, 0, 1);
                hook(how.hookClass(), how.hook(), Type.VOID_TYPE, OBJECT);
            }
            case FIELD_GET -> {
                box(result);
                load(operands, 0, 2);
                hook(how.hookClass(), how.hook(), OBJECT, OBJECT, FIELD, OBJECT);
                unbox(result);
            }
            case FIELD_SET -> {
                load(operands, 0, 3);
                box(operands[2]);
                hook(how.hookClass(), how.hook(), Type.VOID_TYPE, FIELD, OBJECT, OBJECT);
            }
            case REPLACE, CHECK_ARGUMENT, CHECK_CALL -> {}
        }
    }

    /** A call's receiver, if it has one, and its arguments. */
    static Type[] operandsOf(boolean isStatic, String owner, String descriptor) {
        Type[] arguments = Type.getArgumentTypes(descriptor);
        return isStatic ? arguments : prepend(Type.getObjectType(owner), arguments);
    }

    private static Type[] prepend(Type first, Type[] rest) {
        Type[] all = new Type[rest.length + 1];
        all[0] = first;
        System.arraycopy(rest, 0, all, 1, rest.length);
        return all;
    }

    private void hook(String hookClass, String name, Type result, Type... parameters) {
        host.changed.add(key);
        String descriptor = Type.getMethodDescriptor(result, parameters);
        super.visitMethodInsn(INVOKESTATIC, host.hookClass(hookClass, name, descriptor), name, descriptor, false);
    }

    private void spill(Type[] operands) {
        for (int i = operands.length - 1; i >= 0; i--) {
            super.visitVarInsn(operands[i].getOpcode(ISTORE), variableOf(i));
        }
    }

    private void load(Type[] operands, int from, int to) {
        for (int i = from; i < to; i++) {
            super.visitVarInsn(operands[i].getOpcode(ILOAD), variableOf(i));
        }
    }

    /** Each operand has room for a {@code long}. */
    private int variableOf(int operand) {
        return host.variableCounts.getOrDefault(key, 0) + 2 * operand;
    }

    private void box(Type type) {
        if (type.getSort() < Type.ARRAY) {
            Type box = boxOf(type);
            super.visitMethodInsn(
                    INVOKESTATIC, box.getInternalName(), "valueOf", Type.getMethodDescriptor(box, type), false);
        }
    }

    private void unbox(Type type) {
        if (type.getSort() >= Type.ARRAY) {
            super.visitTypeInsn(CHECKCAST, type.getInternalName());
        } else {
            String box = boxOf(type).getInternalName();
            super.visitTypeInsn(CHECKCAST, box);
            super.visitMethodInsn(
                    INVOKEVIRTUAL, box, type.getClassName().concat("Value"), Type.getMethodDescriptor(type), false);
        }
    }

    private static Type boxOf(Type primitive) {
        return Type.getObjectType("java/lang/".concat(BOXES[primitive.getSort()]));
    }
}
