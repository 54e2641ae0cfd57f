package jp.compiler.internal.weave;

import jp.compiler.internal.aggregation.AggregatedClass;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.text.AggregationExplanation;
import jp.compiler.internal.weave.handles.RemoteOperation;
import jp.compiler.internal.weave.handles.RemoteOperation.Place;
import jp.compiler.internal.weave.handles.WovenClass;
import jp.gen.Calls;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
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
    public FieldInsnNode addSite(String script, boolean ofStubs) {
        return currentClass.companion.addSite(script, ofStubs);
    }

    @Override
    public void explain(int line, String text) {
        explanation.add(currentClass.source, line, text);
    }
}
