package jp.compiler.internal.copies.call;

import java.util.List;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SourceSite;

/**
 * A call with its operands evaluated. The variable arguments are one array.
 *
 * @param type of the result, as the caller sees it
 */
public record SimulatedCall(
        SourceSite site,
        ExecutableElement method,
        Set<AbstractValue> receivers,
        List<CallArgument> arguments,
        TypeMirror type,
        Use use) {
    /** What the caller wants from a call. */
    public enum Use {
        /** Only its effect. */
        EFFECT,
        /** Its result, and its effect on a receiver that no variable holds. */
        BOTH,
        RESULT
    }

    public String name() {
        return method.getSimpleName().toString();
    }

    public TypeElement owner() {
        return ProgramModel.ownerOf(method);
    }

    public boolean isConstructor() {
        return method.getKind() == ElementKind.CONSTRUCTOR;
    }

    /** Empty beyond the last. */
    public Set<AbstractValue> argument(int position) {
        return position < arguments.size() ? arguments.get(position).values() : Set.of();
    }

    /** Of the erased parameter that takes an argument. */
    public TypeMirror parameterType(int position) {
        List<? extends VariableElement> parameters = method.getParameters();
        return parameters.isEmpty()
                ? type
                : parameters.get(Math.min(position, parameters.size() - 1)).asType();
    }

    public SimulatedCall on(Set<AbstractValue> others) {
        return new SimulatedCall(site, method, others, arguments, type, use);
    }

    public SimulatedCall to(ExecutableElement selected) {
        return new SimulatedCall(site, selected, receivers, arguments, type, use);
    }

    public SimulatedCall with(List<CallArgument> others) {
        return new SimulatedCall(site, method, receivers, others, type, use);
    }
}
