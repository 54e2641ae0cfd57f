package karmi.weaver.spi.aggregation;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LDIV;
import static org.objectweb.asm.Opcodes.LREM;
import static org.objectweb.asm.Opcodes.LXOR;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.SALOAD;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.analysis.JdkMethodEffects;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.JvmTypes;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.link.BytecodeResolver;
import karmi.weaver.spi.link.PurityAnalysis;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Executes the instructions of a run on {@link DraftTerm}s. It throws an {@link AggregationObstacle} at what a run cannot hold. */
final class TermInterpreter extends Interpreter<DraftTerm> {
    /** An array literal is built twice, by the run and by the code. */
    private static final int LONGEST_LITERAL = 32;

    private static final Type STRING = Type.getType(String.class);

    /** In the order of their instructions. */
    final List<DraftTerm> drafts = new ArrayList<>();

    /** Those that the code asks for. */
    final Map<AbstractInsnNode, DraftTerm> asked = new HashMap<>();

    /** The values that the code needs even if no variable has them at the end: for handlers, branches and stores. */
    final Set<DraftTerm> kept = new HashSet<>();

    private final AnalysedMethod code;
    private final BytecodeResolver resolver;
    private final Set<String> initialized = new HashSet<>();

    /** The arrays that have been made since the last call, and can still be filled, since nothing else has them. */
    private final Set<DraftTerm> literals = new HashSet<>();

    /** That of the terms which are made now. */
    private @Nullable DraftTerm guard;

    TermInterpreter(AnalysedMethod code) {
        super(ASM9);
        this.code = code;
        this.resolver = code.resolver;
    }

    private DraftTerm append(DraftTerm draft) {
        draft.guard = guard;
        drafts.add(draft);
        return draft;
    }

    @Nullable
    DraftTerm guard() {
        return guard;
    }

    /** Begins code that runs only if the guard holds. */
    void enter(@Nullable DraftTerm next) {
        guard = next;
        literals.clear();
    }

    /** A guard, or a part of one. It cannot fail, so it has no guard of its own, and always has a value. */
    DraftTerm condition(int opcode, List<DraftTerm> operands) {
        DraftTerm condition = new DraftTerm(opcode, Type.INT_TYPE, operands, List.of());
        drafts.add(condition);
        return condition;
    }

    DraftTerm select(Type type, List<DraftTerm> pairs) {
        DraftTerm choice = new DraftTerm(ScriptTerm.SELECT, type, pairs, List.of());
        choice.flags = pairs.stream().allMatch(this::isSettled) ? ScriptTerm.PRIVATE : 0;
        drafts.add(choice);
        return choice;
    }

    DraftTerm keep(DraftTerm value) {
        kept.add(value);
        return value;
    }

    /** Adds a term that the caller evaluates only to see that it does not fail. */
    void require(int opcode, List<DraftTerm> operands) {
        append(new DraftTerm(opcode, Type.VOID_TYPE, operands, List.of())).acts = true;
    }

    /** Whether a store with these operands goes into the run's own version of an array literal too. */
    boolean fillsLiteral(List<DraftTerm> operands) {
        return literals.contains(operands.get(0)) && operands.stream().noneMatch(operand -> operand.dependent);
    }

    private Type resultOf(AbstractInsnNode instruction) {
        StackFlow.Step step = code.stepOf(instruction);
        return step.high() == step.low() ? Type.VOID_TYPE : Objects.requireNonNull(typeAfter(step));
    }

    private Type typeAfter(StackFlow.Step step) {
        return code.flow.next(step).before().getStack(step.high() - 1).getType();
    }

    private DraftTerm add(
            AbstractInsnNode instruction, int opcode, List<? extends DraftTerm> operands, String... texts) {
        return append(new DraftTerm(opcode, resultOf(instruction), operands, List.of(texts)));
    }

    /** It can fail, so no later call may run unless it has been evaluated. A server does that if it needs a result. */
    private DraftTerm checked(AbstractInsnNode instruction, DraftTerm draft) {
        draft.acts = true;
        return draft.dependent ? ask(instruction, draft) : draft;
    }

    /** As {@link #checked}, for what only the caller can evaluate. */
    private DraftTerm local(AbstractInsnNode instruction, DraftTerm draft, boolean unstable) {
        if (draft.dependent) {
            throw new AggregationObstacle(instruction, "needs an earlier result at the caller");
        }
        draft.acts = true;
        draft.flags |= gate(instruction) | (unstable ? ScriptTerm.UNSTABLE : 0);
        return unstable ? ask(instruction, draft) : draft;
    }

    private int gate(AbstractInsnNode instruction) {
        String className = code.initializedBy(instruction);
        if (className == null || initialized.contains(className)) {
            return 0;
        }
        if (guard == null) {
            initialized.add(className);
        }
        return ScriptTerm.GATED;
    }

    private DraftTerm ask(AbstractInsnNode instruction, DraftTerm draft) {
        if (JvmTypes.isReference(draft.type) && draft.opcode != ScriptTerm.PRESENT) {
            if (resolver.inaccessible(List.of(draft.type), code.currentClass.node().name) != null) {
                throw new AggregationObstacle(instruction, "has a value of a class that is not accessible");
            }
            // The code would take a part of the run's own copy. What comes from a server is a copy anyway.
            if (!draft.dependent && !resolver.index.isRemote(draft.type) && draft.hasOperandBuiltTwice()) {
                throw new AggregationObstacle(instruction, "gets an object out of one that is new");
            }
        }
        draft.flags |= ScriptTerm.ASKED;
        asked.put(instruction, draft);
        return draft;
    }

    /** For an instruction before the run. */
    void assumeInitialized(AbstractInsnNode instruction) {
        gate(instruction);
    }

    private boolean isSettled(DraftTerm draft) {
        return draft.has(ScriptTerm.PRIVATE) || draft.opcode == ACONST_NULL || resolver.neverCopied(draft.type);
    }

    private static String nameOf(String internalName) {
        return internalName.replace('/', '.');
    }

    DraftTerm constant(Type type, String text) {
        return append(new DraftTerm(LDC, type, List.of(), List.of(text)));
    }

    @Override
    public DraftTerm newValue(@Nullable Type type) {
        return DraftTerm.input(Type.INT_TYPE, false);
    }

    @Override
    public DraftTerm newOperation(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode == ACONST_NULL) {
            return add(instruction, opcode, List.of());
        }
        if (instruction instanceof FieldInsnNode field) {
            return read(field, List.of());
        }
        if (opcode == NEW) {
            return allocate(instruction);
        }
        Object value = MethodNodes.constantOf(instruction);
        if (value instanceof String text) {
            return constant(STRING, text);
        }
        if (!(value instanceof Number number)) {
            throw AggregationObstacle.effectOf(code.currentClass, instruction);
        }
        long bits = number instanceof Double wide
                ? Double.doubleToRawLongBits(wide)
                : number instanceof Float single ? Float.floatToRawIntBits(single) : number.longValue();
        return constant(resultOf(instruction), Long.toString(bits));
    }

    /** It becomes a term at its constructor. Its class is initialized here, before the arguments, so the gate is one more. */
    private DraftTerm allocate(AbstractInsnNode instruction) {
        if (gate(instruction) != 0) {
            DraftTerm gate = add(instruction, ACONST_NULL, List.of());
            gate.flags = ScriptTerm.GATED;
            gate.acts = true;
        }
        DraftTerm fresh = new DraftTerm(NEW, resultOf(instruction), List.of(), List.of());
        fresh.builds = true;
        return fresh;
    }

    private DraftTerm read(FieldInsnNode access, List<DraftTerm> holder) {
        if (code.onlyTestsForNull(code.stepOf(access))) {
            return checked(access, add(access, ScriptTerm.PRESENT, holder));
        }
        ClassIndex.Field field = resolver.index.field(access.owner, access.name, access.desc);
        if (field == null || resolver.isVolatile(access)) {
            throw AggregationObstacle.effectOf(code.currentClass, access);
        }
        DraftTerm draft = add(access, access.getOpcode(), holder, nameOf(field.owner().name), access.name);
        return local(access, draft, !resolver.purity.isStable(access));
    }

    @Override
    public DraftTerm copyOperation(AbstractInsnNode instruction, DraftTerm value) {
        return value;
    }

    @Override
    public DraftTerm unaryOperation(AbstractInsnNode instruction, DraftTerm value) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof IincInsnNode increment) {
            DraftTerm sum = new DraftTerm(
                    IADD,
                    Type.INT_TYPE,
                    List.of(value, constant(Type.INT_TYPE, Integer.toString(increment.incr))),
                    List.of());
            return append(sum);
        }
        if (opcode <= I2S) {
            return add(instruction, opcode, List.of(value));
        }
        return switch (opcode) {
            case GETFIELD -> read((FieldInsnNode) instruction, List.of(value));
            case ARRAYLENGTH -> checked(instruction, add(instruction, opcode, List.of(value)));
            case CHECKCAST -> {
                DraftTerm cast = add(instruction, opcode, List.of(value), nameOf(((TypeInsnNode) instruction).desc));
                literals.remove(value);
                cast.acts = true;
                cast.flags = value.flags & ScriptTerm.PRIVATE;
                yield cast;
            }
            case NEWARRAY, ANEWARRAY -> literal(instruction, value);
            default -> throw AggregationObstacle.effectOf(code.currentClass, instruction);
        };
    }

    private DraftTerm literal(AbstractInsnNode instruction, DraftTerm length) {
        if (length.opcode != LDC || Integer.parseInt(length.texts.get(0)) > LONGEST_LITERAL) {
            throw AggregationObstacle.effectOf(code.currentClass, instruction);
        }
        DraftTerm array = add(
                instruction,
                NEWARRAY,
                List.of(length),
                nameOf(resultOf(instruction).getDescriptor()));
        array.flags = ScriptTerm.PRIVATE;
        array.builds = true;
        literals.add(array);
        return local(instruction, array, false);
    }

    @Override
    public DraftTerm binaryOperation(AbstractInsnNode instruction, DraftTerm first, DraftTerm second) {
        int opcode = instruction.getOpcode();
        if (opcode > LXOR && (opcode < LCMP || opcode > DCMPG)) {
            throw AggregationObstacle.effectOf(code.currentClass, instruction);
        }
        DraftTerm draft = add(instruction, opcode, List.of(first, second));
        if (opcode > SALOAD) {
            return List.of(IDIV, LDIV, IREM, LREM).contains(opcode) ? checked(instruction, draft) : draft;
        }
        draft.flags = first.flags & ScriptTerm.PRIVATE;
        return first.dependent
                ? checked(instruction, draft)
                : local(instruction, draft, !first.has(ScriptTerm.PRIVATE));
    }

    @Override
    public @Nullable DraftTerm ternaryOperation(
            AbstractInsnNode instruction, DraftTerm array, DraftTerm index, DraftTerm element) {
        if (!literals.contains(array)) {
            throw AggregationObstacle.effectOf(code.currentClass, instruction);
        }
        local(instruction, add(instruction, instruction.getOpcode(), List.of(array, index, element)), false);
        // What holds another literal could be changed through that.
        if (!isSettled(element) || literals.contains(element)) {
            array.flags &= ~ScriptTerm.PRIVATE;
        }
        return null;
    }

    @Override
    public DraftTerm naryOperation(AbstractInsnNode instruction, List<? extends DraftTerm> values) {
        RemoteCallSite remote = code.calls.get(instruction);
        if (remote != null) {
            if (remote.initializer() != null) {
                invoke(remote.initializer(), List.of(), Type.VOID_TYPE);
            }
            literals.clear();
            return ask(instruction, append(DraftTerm.of(remote, values)));
        }
        if (instruction instanceof MethodInsnNode call) {
            return invoke(call, values, Type.getReturnType(call.desc));
        }
        if (instruction instanceof InvokeDynamicInsnNode site
                && PurityAnalysis.onlyComputes(site)
                && site.bsmArgs.length == 1) {
            String kinds = Stream.of(Type.getArgumentTypes(site.desc))
                    .map(type -> String.valueOf(DraftTerm.letterOf(type)))
                    .collect(Collectors.joining());
            DraftTerm text = add(instruction, INVOKEDYNAMIC, values, (String) site.bsmArgs[0], kinds);
            text.builds = true;
            return text.dependent ? checked(instruction, text) : text;
        }
        throw AggregationObstacle.effectOf(code.currentClass, instruction);
    }

    private DraftTerm invoke(MethodInsnNode call, List<? extends DraftTerm> values, Type result) {
        PurityAnalysis.Summary purity = code.purityOf(call);
        ClassIndex.Method method = resolver.index.method(call.owner, call.name, call.desc);
        if (purity == null || method == null) {
            throw AggregationObstacle.effectOf(code.currentClass, call);
        }
        if (!purity.bounded()) {
            throw new AggregationObstacle(call, "calls " + call.name + ", which may take long");
        }
        if (purity.keepsTrace() || resolver.purity.makesThrowable(call)) {
            throw new AggregationObstacle(call, "makes an exception");
        }
        values.forEach(literals::remove);
        List<String> texts = List.of(nameOf(method.owner().name), call.name, call.desc);
        if (call.name.equals("<init>")) {
            return construct(call, values, texts, purity);
        }
        // The run calls by reflection, which would find an override.
        if (call.getOpcode() == INVOKESPECIAL && !AccessFlags.hasAny(method.node().access, ACC_PRIVATE | ACC_FINAL)) {
            throw new AggregationObstacle(call, "calls " + call.name + " through super");
        }
        DraftTerm draft = new DraftTerm(call.getOpcode(), result, values, texts);
        draft.builds = !resolver.isInitializing(call) && !resolver.index.isRemote(result);
        append(draft);
        return JdkMethodEffects.isFunction(call.owner, call.name, call.desc)
                ? checked(call, draft)
                : local(call, draft, purity.readsShared());
    }

    private DraftTerm construct(
            MethodInsnNode call, List<? extends DraftTerm> values, List<String> texts, PurityAnalysis.Summary purity) {
        DraftTerm object = values.get(0);
        List<DraftTerm> arguments = List.copyOf(values.subList(1, values.size()));
        if (arguments.stream().anyMatch(argument -> argument.dependent)) {
            throw new AggregationObstacle(call, "needs an earlier result at the caller");
        }
        if (object.opcode != NEW || purity.readsShared()) {
            throw AggregationObstacle.effectOf(code.currentClass, call);
        }
        object.operands = arguments;
        object.texts = texts;
        object.acts = true;
        object.flags |= arguments.stream().allMatch(this::isSettled) ? ScriptTerm.PRIVATE : 0;
        return append(object);
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, DraftTerm value, DraftTerm expected) {}

    @Override
    public DraftTerm merge(DraftTerm first, DraftTerm second) {
        throw new UnsupportedOperationException("RunBranches does that");
    }
}
