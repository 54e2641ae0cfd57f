package jp.compiler.internal.copies.library;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.run.Argument;
import jp.compiler.internal.copies.run.Call;
import jp.compiler.internal.copies.run.Run;

/** Calls the functions that a program gives to code without source. */
final class Callbacks {
    private final Run run;

    Callbacks(Run run) {
        this.run = run;
    }

    /** The lambdas among the arguments, and the program's objects that are passed as functions. */
    Map<Instance, ExecutableElement> functionsOf(Call call) {
        Map<Instance, ExecutableElement> functions = new LinkedHashMap<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            TypeMirror declared = call.parameterType(i);
            boolean isData = declared.getKind() == TypeKind.TYPEVAR
                    || Program.isNamed(run.program.classOf(declared), "java.lang.Object")
                    || run.kinds.isContainer(declared);
            for (Instance object : isData ? List.<Instance>of() : Value.objects(call.argument(i))) {
                ExecutableElement method = run.kinds.functionOf(object.code == null ? declared : object.type);
                if (method != null) {
                    functions.put(object, method);
                }
            }
        }
        return functions;
    }

    /** The arguments that are not functions. */
    Set<Value> dataOf(Call call) {
        Set<Value> data = new LinkedHashSet<>();
        call.arguments().forEach(argument -> data.addAll(argument.values()));
        data.removeAll(functionsOf(call).keySet());
        data.removeIf(value -> value instanceof Value.Counter || value instanceof Value.Origin);
        return data;
    }

    /** Calls each function once, and gives it the inputs and what those before it returned. */
    Set<Value> once(Call call, Set<Value> inputs) {
        Set<Value> results = Set.of();
        for (Map.Entry<Instance, ExecutableElement> function : functionsOf(call).entrySet()) {
            Set<Value> result = run.calls.callBack(
                    Set.of(function.getKey()), function.getValue(), Value.union(inputs, results), call.site(), false);
            results = Value.union(results, result);
        }
        return results;
    }

    /** Calls the functions in a loop over some elements. */
    Set<Value> forEach(Call call, Set<Value> elements, Set<Value> otherInputs) {
        Set<Value> results = new LinkedHashSet<>();
        if (!functionsOf(call).isEmpty()) {
            run.loops.forEach(elements, element -> results.addAll(once(call, Value.union(element, otherInputs))));
        }
        results.removeIf(Value.Counter.class::isInstance);
        return results;
    }

    /** Calls a function of two parameters, of which the first is a sum and the second an element to add to it. */
    Set<Value> fold(Call call, Set<Value> initial, Set<Value> elements) {
        Set<Value> sums = new LinkedHashSet<>(initial);
        functionsOf(call)
                .forEach((function, method) -> run.loops.forEach(elements, element -> {
                    List<Argument> operands = List.of(
                            new Argument(new LinkedHashSet<>(sums), call.site()),
                            new Argument(Value.withoutCounters(element), call.site()));
                    sums.addAll(run.calls.virtual(
                            new Call(
                                    call.site(),
                                    method,
                                    Set.of(function),
                                    operands,
                                    method.getReturnType(),
                                    Call.Use.RESULT),
                            false,
                            null));
                }));
        return sums;
    }

    /** Calls an object's method that has no parameters, such as {@code run}. */
    Set<Value> byName(Instance object, String name, Site site, boolean isOwn) {
        ExecutableElement method =
                object.code == null ? run.calls.find(object.type, name) : run.kinds.functionOf(object.type);
        return method == null ? Set.of() : run.calls.callBack(Set.of(object), method, Set.of(), site, isOwn);
    }
}
