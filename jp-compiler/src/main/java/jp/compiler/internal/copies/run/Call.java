package jp.compiler.internal.copies.run;

import java.util.List;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Value;

/**
 * A call with its operands evaluated. The variable arguments are one array.
 *
 * @param type of the result, as the caller sees it
 */
public record Call(
        Site site, ExecutableElement method, Set<Value> receivers, List<Argument> arguments, TypeMirror type, Use use) {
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
        return Program.ownerOf(method);
    }

    public boolean isConstructor() {
        return method.getKind() == ElementKind.CONSTRUCTOR;
    }

    /** Empty beyond the last. */
    public Set<Value> argument(int position) {
        return position < arguments.size() ? arguments.get(position).values() : Set.of();
    }

    /** Of the erased parameter that takes an argument. */
    public TypeMirror parameterType(int position) {
        List<? extends VariableElement> parameters = method.getParameters();
        return parameters.isEmpty()
                ? type
                : parameters.get(Math.min(position, parameters.size() - 1)).asType();
    }

    public Call on(Set<Value> others) {
        return new Call(site, method, others, arguments, type, use);
    }

    public Call to(ExecutableElement selected) {
        return new Call(site, selected, receivers, arguments, type, use);
    }

    public Call with(List<Argument> others) {
        return new Call(site, method, receivers, others, type, use);
    }
}
