package jp.compiler.internal.weave;

import java.util.List;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.text.AggregationExplanation;
import jp.compiler.internal.weave.handles.RemoteOperation;
import jp.compiler.internal.weave.handles.RemoteOperation.Place;
import jp.compiler.internal.weave.handles.WovenClass;
import jp.gen.Calls;
import jp.spi.CompiledNames;
import karmi.weaver.spi.aggregation.AggregatedClass;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.RuntimeClass;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Presents a woven class to aggregation. */
final class WovenAggregatedClass implements AggregatedClass {
    private final WovenClass currentClass;
    private final AggregationExplanation explanation;

    WovenAggregatedClass(WovenClass currentClass, AggregationExplanation explanation) {
        this.currentClass = currentClass;
        this.explanation = explanation;
    }

    @Override
    public ClassNode node() {
        return currentClass.node;
    }

    @Override
    public MemberResolver resolver() {
        return currentClass.resolver;
    }

    @Override
    public RuntimeClass runtime() {
        return Abi.AGGREGATED_CALLS;
    }

    /** Only a method with a body has a handle. */
    @Override
    public @Nullable HandleCall handleCall(MethodInsnNode call) {
        ClassIndex index = currentClass.resolver.index;
        ClassIndex.Method method = index.isRemote(call.owner) ? index.method(call.owner, call.name, call.desc) : null;
        if (method == null
                || call.getOpcode() == Opcodes.INVOKESPECIAL
                || AccessFlags.hasAny(method.node().access, Opcodes.ACC_SYNTHETIC)
                || !currentClass.resolver.isWoven(method.owner().name)
                || ClassIndex.declared(method.owner(), call.name, Abi.ownDescriptor(call.desc)) == null) {
            return null;
        }
        String owner = method.owner().name;
        String operation = owner.replace('/', '.') + Calls.SEPARATOR + call.name + call.desc;
        return call.getOpcode() == Opcodes.INVOKESTATIC
                ? new HandleCall(operation, owner, MemberResolver.initialize(call.owner, owner))
                : new HandleCall(CompiledNames.VIRTUAL_PREFIX + operation, owner, null);
    }

    @Override
    public @Nullable GeneratedCall generatedCall(MethodInsnNode call) {
        RemoteOperation operation = currentClass.companion.operationOf(call);
        if (operation == null) {
            return null;
        }
        boolean onObject = operation.place() == Place.OBJECT && operation.target() == 0;
        if (operation.pinsResult() || !(onObject || operation.place() == Place.NODE_ZERO)) {
            return new SingleCall(
                    operation.place() == Place.CHOSEN
                            ? "creates a remote object"
                            : "has a path that takes more than one step");
        }
        return new PathCall(
                currentClass.type().getClassName() + Calls.SEPARATOR + operation.name(),
                operation.title(),
                operation.types(),
                !onObject,
                currentClass.quietPaths.contains(call.name));
    }

    @Override
    public List<AbstractInsnNode> addSite(String script, boolean ofStubs) {
        return List.of(currentClass.companion.addSite(script, ofStubs));
    }

    @Override
    public void explain(int line, String text) {
        explanation.add(currentClass.source, line, text);
    }
}
