package karmi.weaver.spi.aggregation;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.ISTORE;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import karmi.reference.spi.aggregation.ScriptText;
import karmi.weaver.spi.bytecode.ControlFlow;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.StackSpill;
import karmi.weaver.spi.bytecode.TracedValue;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Writes the second version of a loop, which the first jumps into at a call that leaves the node. It gives each call to the
 * runtime with the loop's variables, and sends what waits before it is left. One handler takes it back to a call that failed.
 */
final class LoopWeaver {
    /** One call, with the labels in the copy at which it is given to the runtime, and at which the answer is on the stack. */
    private record Site(
            RemoteCallSite call,
            StackFlow.Step step,
            int line,
            StackSpill operands,
            @Nullable String nullMessage,
            LabelNode giving,
            LabelNode answered) {}

    private final AnalysedMethod analysed;
    private final LoopFinder loop;
    private final AggregatedVersion copy;
    private final Map<AbstractInsnNode, Site> sites = new LinkedHashMap<>();
    private final Map<LabelNode, LabelNode> exits = new LinkedHashMap<>();
    private final Map<AbstractInsnNode, InsnList> nullChecks;
    private final String script;
    private final UnaryOperator<InsnList> unlessShared;

    /** Looks at the code, before any of it is edited. */
    LoopWeaver(AnalysedMethod analysed, LoopFinder loop, ControlFlow.Loop range) {
        this.analysed = analysed;
        this.loop = loop;
        this.copy = new AggregatedVersion(analysed, range.header(), range.last());
        this.nullChecks = PolledMethods.nullChecks(analysed, loop.steps, loop.slow);
        this.unlessShared = analysed.unlessShared(loop.steps, loop.calls.get(0));
        List<DraftTerm> terms = new ArrayList<>();
        for (RemoteCallSite call : loop.calls) {
            StackFlow.Step step = analysed.stepOf(call.instruction());
            StackSpill operands = new StackSpill(analysed.method, call.operands());
            String message = new NullPointerMessages(analysed).of(step);
            int line = MethodNodes.lineOf(call.instruction());
            sites.put(
                    call.instruction(),
                    new Site(call, step, line, operands, message, new LabelNode(), new LabelNode()));
            List<DraftTerm> inputs = IntStream.range(0, step.operandCount())
                    .mapToObj(i -> DraftTerm.input(call.operands().get(i), loop.isPrivate(TracedValue.of(step, i))))
                    .toList();
            terms.addAll(inputs);
            terms.add(DraftTerm.of(call, inputs));
        }
        this.script = DraftTerm.scriptOf(terms);
        if (terms.size() > ScriptText.MOST_TERMS || script.length() > DraftTerm.LONGEST_SCRIPT) {
            throw new AggregationObstacle(range.last(), "ends a loop that is too large");
        }
    }

    /** At most so many bytes are added. */
    int size() {
        int values = sites.values().stream()
                .mapToInt(site -> site.step.operandCount() + loop.variablesAt(site.step).length)
                .sum();
        return 60 + 8 * loop.steps.size() + 86 * sites.size() + 30 * values + 30 * nullChecks.size();
    }

    void weave() {
        LabelNode after = new LabelNode();
        LabelNode handler = new LabelNode();
        copy.originals().forEach(this::copy);
        if (ControlFlow.fallsThrough(copy.originals().get(copy.originals().size() - 1))) {
            copy.call("flush");
            copy.add(new JumpInsnNode(GOTO, after));
        }
        exits.forEach((target, exit) -> {
            copy.add(exit);
            copy.call("flush");
            copy.add(new JumpInsnNode(GOTO, target));
        });
        List<TryCatchBlockNode> blocks = new ArrayList<>();
        for (TryCatchBlockNode guard : loop.guards) {
            blocks.add(new TryCatchBlockNode(
                    copy.labelFor(guard.start), copy.labelFor(guard.end), copy.labelFor(guard.handler), null));
        }
        blocks.add(new TryCatchBlockNode(copy.start(), handler, handler, null));
        analysed.method.tryCatchBlocks.addAll(0, blocks);
        copy.add(handler);
        rewind();
        List<AbstractInsnNode> constant =
                analysed.currentClass.addSite(script, loop.calls.get(0).isOnStub());
        sites.values().forEach(site -> enter(site, constant));
        copy.insert(after);
    }

    private void copy(AbstractInsnNode original) {
        Site site = sites.get(original);
        AbstractInsnNode initializer = site != null ? site.call.initializer() : null;
        int gate = loop.gates.indexOf(analysed.initializedBy(initializer != null ? initializer : original));
        if (gate >= 0) {
            copy.call("passGate", gate);
        }
        if (site != null) {
            give(site);
            return;
        }
        if (loop.barriers.contains(original) || MethodNodes.isReturn(original)) {
            copy.call("flush");
        } else if (analysed.openEnded.contains(original)) {
            copy.call("poll");
        }
        for (LabelNode target : ControlFlow.targetsOf(original)) {
            if (copy.labelFor(target) == null) {
                exits.putIfAbsent(target, new LabelNode());
            }
        }
        copy.code.add(nullChecks.getOrDefault(original, new InsnList()));
        if (loop.slow.contains(original)) {
            copy.add(new InsnNode(ACONST_NULL));
            copy.loadState();
            copy.add(PolledMethods.callOf(analysed.currentClass, (MethodInsnNode) original));
        } else {
            copy.copy(original, exits);
        }
    }

    private void give(Site site) {
        LabelNode next = new LabelNode();
        copy.code.add(site.operands.store());
        if (site.nullMessage != null) {
            copy.require(site.operands.variable(0), site.nullMessage);
        }
        copy.add(site.giving);
        if (site.call.initializer() != null) {
            copy.copy(site.call.initializer(), Map.of());
        }
        variablesOf(site).forEach((variable, type) -> copy.give(type, variable));
        copy.call("add", loop.calls.indexOf(site.call));
        copy.add(site.answered, new JumpInsnNode(IFNE, next));
        copy.code.add(site.operands.load());
        copy.copy(site.call.instruction(), Map.of());
        copy.add(next);
    }

    /** The call's operands, and then what the loop changes. */
    private Map<Integer, Type> variablesOf(Site site) {
        Map<Integer, Type> variables = new LinkedHashMap<>();
        for (int i = 0; i < site.call.operands().size(); i++) {
            // A protected method can only be called on the caller's own kind of object.
            Type type = i < site.call.targets()
                    ? site.step.operand(i).getType()
                    : site.call.operands().get(i);
            boolean named = analysed.resolver.inaccessible(List.of(type), analysed.currentClass.node().name) == null;
            variables.put(
                    site.operands.variable(i),
                    named ? type : site.call.operands().get(i));
        }
        for (int variable : loop.variablesAt(site.step)) {
            variables.put(variable, site.step.before().getLocal(variable).getType());
        }
        return variables;
    }

    private void rewind() {
        LabelNode[] cases = sites.values().stream().map(site -> new LabelNode()).toArray(LabelNode[]::new);
        copy.call("recover");
        copy.add(new TableSwitchInsnNode(0, cases.length - 1, cases[0], cases));
        int number = 0;
        for (Site site : sites.values()) {
            copy.add(cases[number++]);
            copy.startLine(site.line);
            variablesOf(site).forEach((variable, type) -> {
                copy.take(type);
                copy.add(new VarInsnNode(type.getOpcode(ISTORE), variable));
            });
            copy.call("resume");
            copy.add(new JumpInsnNode(GOTO, site.answered));
        }
    }

    /** Adds the first version's test, and the way from there into the copy. */
    private void enter(Site site, List<AbstractInsnNode> constant) {
        LabelNode entry = new LabelNode();
        StackSpill arguments = site.operands.from(site.call.targets());
        InsnList test = arguments.store();
        test.add(unlessShared.apply(site.call.ifWrittenAway(analysed.runtime, entry)));
        test.add(arguments.load());
        analysed.method.instructions.insertBefore(site.call.instruction(), test);
        copy.add(entry);
        copy.startLine(site.line);
        if (site.call.targets() > 0) {
            copy.add(new VarInsnNode(ASTORE, site.operands.variable(0)));
        }
        copy.loadSite(constant);
        copy.add(
                new InsnNode(loop.readsShared ? ICONST_1 : ICONST_0),
                new InsnNode(loop.readsArrays ? ICONST_1 : ICONST_0),
                analysed.runtime.call("beginLoop"));
        copy.keepState();
        copy.add(new JumpInsnNode(GOTO, site.giving));
    }
}
