package jp.compiler.internal.weave.handles;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.CodeEmitter;
import jp.compiler.internal.link.MemberResolver;
import jp.gen.Calls;
import jp.gen.Companion;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Builds a class's companion: a nestmate that holds the bulk of what is generated for it. */
public final class CompanionClass {
    private static final int CONSTANT = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC;

    public final ClassNode node;

    private final ClassNode currentClass;
    private final MemberResolver resolver;
    private final List<String> operations = new ArrayList<>();
    private final StringBuilder effects = new StringBuilder();
    private final List<MethodInsnNode> skeletons = new ArrayList<>();
    private final Map<String, MethodInsnNode> handles = new HashMap<>();
    private final Map<String, RemoteOperation> operationsByHandle = new HashMap<>();
    private final List<Consumer<CodeEmitter>> sites = new ArrayList<>();
    private final List<InvokeDynamicInsnNode> lambdas = new ArrayList<>();

    CompanionClass(ClassNode currentClass, MemberResolver resolver) {
        this.currentClass = currentClass;
        this.resolver = resolver;
        this.node = nestmateOf(currentClass, Companion.SUFFIX, Abi.COMPANION);
    }

    /** The weaver enters it in the nest host's list. */
    public static ClassNode nestmateOf(ClassNode currentClass, String suffix, Type superclass) {
        ClassNode node = new ClassNode();
        int access = Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC;
        node.visit(currentClass.version, access, currentClass.name + suffix, null, superclass.getInternalName(), null);
        node.nestHostClass = currentClass.nestHostClass == null ? currentClass.name : currentClass.nestHostClass;
        return node;
    }

    public boolean isEmpty() {
        return operations.isEmpty() && lambdas.isEmpty() && sites.isEmpty();
    }

    public FieldInsnNode instance() {
        return new FieldInsnNode(Opcodes.GETSTATIC, node.name, Companion.INSTANCE, Abi.COMPANION.getDescriptor());
    }

    /** Fills in the smart handle of one of the current class's methods. */
    void addMethod(CodeEmitter handle, RemoteOperation operation) {
        // Only the current class can call a body without virtual dispatch, which a call through super needs.
        add(handle, operation, currentClass);
    }

    /**
     * Gives the smart handle of a path or a {@code new}. Equal ones share it.
     *
     * @param body writes a static method whose parameters are the operands
     */
    public MethodInsnNode handleOf(
            Function<Consumer<CodeEmitter>, RemoteOperation> withBody, Consumer<CodeEmitter> body) {
        RemoteOperation shape = withBody.apply(body);
        MethodInsnNode handle = handles.get(shape.name());
        if (handle == null) {
            int index = operations.size();
            CodeEmitter inner =
                    CodeEmitter.add(node, CodeEmitter.PRIVATE_STATIC, "body" + index, shape.result(), shape.types());
            body.accept(inner);
            inner.returnValue();
            CodeEmitter outer =
                    CodeEmitter.add(node, CodeEmitter.PRIVATE_STATIC, "handle" + index, shape.result(), shape.types());
            add(outer, withBody.apply(code -> code.emit(inner.call())), node);
            handle = outer.call();
            handles.put(shape.name(), handle);
            operationsByHandle.put(handle.name, shape);
        }
        return (MethodInsnNode) handle.clone(Map.of());
    }

    private void add(CodeEmitter handle, RemoteOperation operation, ClassNode skeletonOwner) {
        int index = operations.size();
        operations.add(operation.name());
        effects.append(operation.effect().code);
        FieldInsnNode constant = constant(Opcodes.GETSTATIC, index);
        node.fields.add(new FieldNode(CONSTANT, constant.name, constant.desc, null, null));
        MethodInsnNode stub = StubSkeletonWriter.writeStub(node, "stub" + index, operation, constant);
        skeletons.add(StubSkeletonWriter.writeSkeleton(
                skeletonOwner, Companion.MEMBER_PREFIX + "skeleton" + index, operation));
        new SmartHandleWriter(resolver).write(handle, operation, stub);
    }

    private FieldInsnNode constant(int opcode, int index) {
        return new FieldInsnNode(opcode, node.name, "OPERATION" + index, Abi.OPERATION.getDescriptor());
    }

    /** What a call of one of the {@link #handleOf handles} runs, or null for any other call. */
    public @Nullable RemoteOperation operationOf(MethodInsnNode call) {
        return call.owner.equals(node.name) ? operationsByHandle.get(call.name) : null;
    }

    /** Adds the constant of an aggregated run or loop, and gives what loads it. */
    public FieldInsnNode addSite(String script, boolean ofStubs) {
        String name = "SITE" + sites.size();
        node.fields.add(new FieldNode(CONSTANT, name, Abi.OBJECT.getDescriptor(), null, null));
        sites.add(code -> {
            code.push(Type.getObjectType(currentClass.name));
            code.push(script);
            code.push(ofStubs);
            code.emit(Abi.AGGREGATED_CALLS.call("site"));
            code.putStatic(Type.getObjectType(node.name), name, Abi.OBJECT);
        });
        return new FieldInsnNode(Opcodes.GETSTATIC, node.name, name, Abi.OBJECT.getDescriptor());
    }

    public int nextLambda() {
        return lambdas.size();
    }

    /** Adds the instruction that makes a copy of the lambda with the {@link #nextLambda} number. */
    public void addLambda(InvokeDynamicInsnNode copy) {
        lambdas.add(copy);
    }

    public CodeEmitter override(String method) {
        Method signature = Method.getMethod(method);
        return CodeEmitter.add(node, Opcodes.ACC_PUBLIC, signature.getName(), signature.getDescriptor());
    }

    public ClassNode finish(boolean hasInitializer) {
        writeConstructor(hasInitializer);
        writeConstants();
        CodeEmitter serve = override("void serve(int, Object, karmi.transport.ServerContext)");
        switchOnFirstArgument(serve, skeletons.size(), index -> {
            serve.loadArgs(1, 2);
            serve.emit(skeletons.get(index));
        });
        serve.returnValue();
        if (!lambdas.isEmpty()) {
            writeRecreate();
        }
        return node;
    }

    private void writeConstructor(boolean hasInitializer) {
        CodeEmitter code = CodeEmitter.add(node, Opcodes.ACC_PRIVATE, "<init>", "()V");
        code.loadThis();
        code.push(Companion.FORMAT);
        code.push(Type.getObjectType(currentClass.name));
        code.push(hasInitializer);
        code.push(operations.size());
        code.newArray(Type.getType(String.class));
        for (int i = 0; i < operations.size(); i++) {
            code.dup();
            code.push(i);
            code.push(operations.get(i));
            code.arrayStore(Abi.OBJECT);
        }
        code.push(effects.toString());
        code.invokeConstructor(Abi.COMPANION, Method.getMethod("void <init>(int, Class, boolean, String[], String)"));
        code.returnValue();
    }

    private void writeConstants() {
        CodeEmitter code = CodeEmitter.add(node, Opcodes.ACC_STATIC, "<clinit>", "()V");
        Type self = Type.getObjectType(node.name);
        node.fields.add(new FieldNode(CONSTANT, Companion.INSTANCE, Abi.COMPANION.getDescriptor(), null, null));
        code.newInstance(self);
        code.dup();
        code.invokeConstructor(self, Method.getMethod("void <init>()"));
        code.putStatic(self, Companion.INSTANCE, Abi.COMPANION);
        for (int i = 0; i < operations.size(); i++) {
            code.newInstance(Abi.OPERATION);
            code.dup();
            code.push(Type.getObjectType(currentClass.name).getClassName() + Calls.SEPARATOR + operations.get(i));
            code.invokeConstructor(Abi.OPERATION, Method.getMethod("void <init>(String)"));
            code.emit(constant(Opcodes.PUTSTATIC, i));
        }
        sites.forEach(site -> site.accept(code));
        code.returnValue();
    }

    private void writeRecreate() {
        CodeEmitter code = override("Object recreate(int, Object[])");
        switchOnFirstArgument(code, lambdas.size(), site -> {
            Type[] captured = Type.getArgumentTypes(lambdas.get(site).desc);
            for (int i = 0; i < captured.length; i++) {
                code.loadArg(1);
                code.push(i);
                code.arrayLoad(Abi.OBJECT);
                code.unbox(captured[i]);
            }
            code.emit(lambdas.get(site));
        });
        code.loadThis();
        code.loadArgs();
        code.invokeConstructor(Abi.COMPANION, Method.getMethod("Object recreate(int, Object[])"));
        code.returnValue();
    }

    /** Each case returns what it leaves on the stack. Any other number goes on after the switch. */
    private static void switchOnFirstArgument(CodeEmitter code, int count, IntConsumer writeCase) {
        if (count == 0) {
            return;
        }
        Label other = code.newLabel();
        Label[] cases = new Label[count];
        Arrays.setAll(cases, i -> code.newLabel());
        code.loadArg(0);
        code.visitTableSwitchInsn(0, count - 1, other, cases);
        for (int i = 0; i < count; i++) {
            code.mark(cases[i]);
            writeCase.accept(i);
            code.returnValue();
        }
        code.mark(other);
    }
}
