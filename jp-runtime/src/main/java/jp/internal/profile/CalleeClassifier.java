package jp.internal.profile;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jp.gen.Calls;
import jp.internal.objects.RuntimeOperation;
import jp.spi.CompiledNames;
import jp.spi.profile.CalleeInfo;
import jp.spi.profile.CalleeInfo.Kind;
import karmi.reference.spi.analysis.JdkMethodEffects;
import org.objectweb.asm.Opcodes;

/**
 * Tells from an operation's name what it does. The name is a class, {@link Calls#SEPARATOR}, and then a method with its
 * descriptor, {@code new} and a constructor, or {@code path} and steps such as {@code 0:180=app/Cell.value:I}, in which 180 is
 * the opcode. What is not sure to only read counts as a write.
 */
final class CalleeClassifier {

    private static final String PATH = "path ";

    /** Stands for the operation of every task. */
    static final String TASK = "jp.lang.Cluster" + Calls.SEPARATOR + "perform";

    private record Effect(String owner, Kind kind) {}

    private static final Map<String, Effect> EFFECTS = new ConcurrentHashMap<>();

    private CalleeClassifier() {}

    /** Whether it is an aggregated run or loop, or a batch. */
    static boolean isGroup(String operation) {
        return operation.indexOf(Calls.SEPARATOR) < 0;
    }

    /** Operations that travel together are described by one that writes, if any does. */
    static CalleeInfo describe(List<String> operations, String label) {
        Effect effect = operations.stream()
                .sorted()
                .map(operation -> EFFECTS.computeIfAbsent(operation, CalleeClassifier::effectOf))
                .min(Comparator.comparing(each -> each.kind.readsObject() || each.kind == Kind.STATIC_READ))
                .orElseThrow();
        ClassOutline owner = ClassOutline.of(effect.owner);
        return new CalleeInfo(
                titleOf(operations.get(0), label), effect.owner, effect.kind, owner.isCached(), owner.isResident());
    }

    static String titleOf(String label) {
        int colon = label.indexOf(':');
        return colon < 0 ? label : label.substring(0, colon);
    }

    /** The label of one of the runtime's own classes is only a class's name. */
    private static String titleOf(String operation, String label) {
        if (operation.startsWith(RuntimeOperation.OF_MONITORS)) {
            return label.equals("synchronized") ? label : "wait or notify";
        }
        if (operation.startsWith(RuntimeOperation.OF_ARRAY_RANGES)) {
            return "System.arraycopy";
        }
        String member = operation.substring(operation.indexOf(Calls.SEPARATOR) + 1);
        return isOfLibrary(operation) && !member.equals("perform") ? label + "." + member : titleOf(label);
    }

    private static boolean isOfLibrary(String operation) {
        return operation.startsWith("jp.sync.") || operation.startsWith("jp.lang.");
    }

    private static Effect effectOf(String operation) {
        if (operation.equals(TASK)) {
            return new Effect("", Kind.TASK);
        }
        if (operation.startsWith(RuntimeOperation.OF_MONITORS)) {
            return new Effect("", Kind.MONITOR);
        }
        if (isGroup(operation) || operation.startsWith(RuntimeOperation.OF_ARRAY_RANGES)) {
            return new Effect("", Kind.WRITE);
        }
        int split = operation.indexOf(Calls.SEPARATOR);
        String host = operation.substring(
                operation.startsWith(CompiledNames.VIRTUAL_PREFIX) ? CompiledNames.VIRTUAL_PREFIX.length() : 0, split);
        String member = operation.substring(split + 1);
        if (host.equals("jp.sync.Team") || host.equals("jp.sync.Barrier")) {
            return new Effect(host, Kind.COLLECTIVE);
        }
        if (isOfLibrary(operation)) {
            boolean thread = host.startsWith("jp.lang.RemoteThread");
            return new Effect(host, host.startsWith("jp.sync.") ? Kind.SYNCHRONIZER : thread ? Kind.THREAD : Kind.NEW);
        }
        if (member.startsWith("new ")) {
            return new Effect(member.substring(4, member.indexOf('(')).replace('/', '.'), Kind.NEW);
        }
        if (member.startsWith(PATH)) {
            return effectOfPath(member.substring(PATH.length()));
        }
        ClassOutline outline = ClassOutline.of(host);
        boolean reads = outline.onlyReads(member);
        if (outline.isStatic(member)) {
            return new Effect(host, reads ? Kind.STATIC_READ : Kind.STATIC_WRITE);
        }
        return new Effect(host, reads ? Kind.READ : Kind.WRITE);
    }

    /** A path that ends in a call never runs on a cached copy, but it can on a static variable that each node keeps. */
    private static boolean callWrites(int opcode, String callee, boolean onStatic) {
        int dot = callee.indexOf('.');
        int parameters = callee.indexOf('(');
        String owner = callee.substring(0, dot);
        String name = callee.substring(dot + 1, parameters);
        String descriptor = callee.substring(parameters);
        return onStatic
                ? ClassOutline.mayWrite(opcode, owner, name, descriptor)
                : !name.equals("$slice")
                        && !name.equals("presence")
                        && !JdkMethodEffects.isFunction(owner, name, descriptor);
    }

    private static Effect effectOfPath(String steps) {
        String owner = "";
        boolean isStatic = false;
        // The steps after a cursor come in another operation.
        boolean writes = steps.contains(" pin ");
        for (String step : steps.split(" ", -1)) {
            if (!step.matches("[0-9]+:[0-9]+=.*")) {
                continue;
            }
            int opcode = Integer.parseInt(step.substring(step.indexOf(':') + 1, step.indexOf('=')));
            String detail = step.substring(step.indexOf('=') + 1);
            int dot = detail.indexOf('.');
            if (step.equals(steps.split(" ", 2)[0]) && opcode >= Opcodes.GETSTATIC && opcode <= Opcodes.PUTFIELD) {
                owner = detail.substring(0, dot).replace('/', '.');
                isStatic = opcode <= Opcodes.PUTSTATIC;
            }
            boolean calls = opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE;
            writes |= ClassOutline.stores(opcode) || (calls && callWrites(opcode, detail, isStatic));
        }
        if (isStatic) {
            return new Effect(owner, writes ? Kind.STATIC_WRITE : Kind.STATIC_READ);
        }
        return new Effect(owner, writes || owner.isEmpty() ? Kind.WRITE : Kind.FIELD_READ);
    }
}
