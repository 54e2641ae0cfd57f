package jp.compiler.internal.copies.library;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.call.CallArgument;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.run.Simulation;

/** Calls the functions that a program gives to code without source. */
final class CallbackModel {
    private final Simulation run;

    CallbackModel(Simulation run) {
        this.run = run;
    }

    /** The lambdas among the arguments, and the program's objects that are passed as functions. */
    Map<SimulatedObject, ExecutableElement> functionsOf(SimulatedCall call) {
        Map<SimulatedObject, ExecutableElement> functions = new LinkedHashMap<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            TypeMirror declared = call.parameterType(i);
            boolean isData = declared.getKind() == TypeKind.TYPEVAR
                    || ProgramModel.isNamed(run.program.classOf(declared), "java.lang.Object")
                    || run.kinds.isContainer(declared);
            for (SimulatedObject object :
                    isData ? List.<SimulatedObject>of() : AbstractValue.objects(call.argument(i))) {
                ExecutableElement method = run.kinds.functionOf(object.code == null ? declared : object.type);
                if (method != null) {
                    functions.put(object, method);
                }
            }
        }
        return functions;
    }

    /** The arguments that are not functions. */
    Set<AbstractValue> dataOf(SimulatedCall call) {
        Set<AbstractValue> data = new LinkedHashSet<>();
        call.arguments().forEach(argument -> data.addAll(argument.values()));
        data.removeAll(functionsOf(call).keySet());
        data.removeIf(value -> value instanceof AbstractValue.Counter || value instanceof AbstractValue.Origin);
        return data;
    }

    /** Calls each function once, and gives it the inputs and what those before it returned. */
    Set<AbstractValue> once(SimulatedCall call, Set<AbstractValue> inputs) {
        Set<AbstractValue> results = Set.of();
        for (Map.Entry<SimulatedObject, ExecutableElement> function :
                functionsOf(call).entrySet()) {
            Set<AbstractValue> result = run.calls.callBack(
                    Set.of(function.getKey()),
                    function.getValue(),
                    AbstractValue.union(inputs, results),
                    call.site(),
                    false);
            results = AbstractValue.union(results, result);
        }
        return results;
    }

    /** Calls the functions in a loop over some elements. */
    Set<AbstractValue> forEach(SimulatedCall call, Set<AbstractValue> elements, Set<AbstractValue> otherInputs) {
        Set<AbstractValue> results = new LinkedHashSet<>();
        if (!functionsOf(call).isEmpty()) {
            run.loops.forEach(
                    elements, element -> results.addAll(once(call, AbstractValue.union(element, otherInputs))));
        }
        results.removeIf(AbstractValue.Counter.class::isInstance);
        return results;
    }

    /** Calls a function of two parameters, of which the first is a sum and the second an element to add to it. */
    Set<AbstractValue> fold(SimulatedCall call, Set<AbstractValue> initial, Set<AbstractValue> elements) {
        Set<AbstractValue> sums = new LinkedHashSet<>(initial);
        functionsOf(call)
                .forEach((function, method) -> run.loops.forEach(elements, element -> {
                    List<CallArgument> operands = List.of(
                            new CallArgument(new LinkedHashSet<>(sums), call.site()),
                            new CallArgument(AbstractValue.withoutCounters(element), call.site()));
                    sums.addAll(run.calls.virtual(
                            new SimulatedCall(
                                    call.site(),
                                    method,
                                    Set.of(function),
                                    operands,
                                    method.getReturnType(),
                                    SimulatedCall.Use.RESULT),
                            false,
                            null));
                }));
        return sums;
    }

    /** Calls an object's method that has no parameters, such as {@code run}. */
    Set<AbstractValue> byName(SimulatedObject object, String name, SourceSite site, boolean isOwn) {
        ExecutableElement method =
                object.code == null ? run.calls.find(object.type, name) : run.kinds.functionOf(object.type);
        return method == null ? Set.of() : run.calls.callBack(Set.of(object), method, Set.of(), site, isOwn);
    }
}
