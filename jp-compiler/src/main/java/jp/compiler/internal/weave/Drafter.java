package jp.compiler.internal.weave;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IREM;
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
import jp.compiler.internal.classfile.ClassIndex;
import karmi.reference.internal.runs.Harmless;
import karmi.reference.internal.runs.Term;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Executes straight-line code on {@link Draft}s. It throws an {@link Obstacle} at what a run cannot hold. */
final class Drafter extends Interpreter<Draft> {
    /** An array literal is built twice, by the run and by the code. */
    private static final int LONGEST_LITERAL = 32;

    private static final Type STRING = Type.getType(String.class);

    /** In the order of their instructions. */
    final List<Draft> drafts = new ArrayList<>();

    /** Those that the code asks for. */
    final Map<AbstractInsnNode, Draft> asked = new HashMap<>();

    private final Analysed code;
    private final Linker linker;
    private final Set<String> initialized = new HashSet<>();

    /** The arrays that have been made since the last call, and can still be filled, since nothing else has them. */
    private final Set<Draft> literals = new HashSet<>();

    Drafter(Analysed code) {
        super(ASM9);
        this.code = code;
        this.linker = code.host.linker;
    }

    private Type resultOf(AbstractInsnNode instruction) {
        Flow.Step step = code.stepOf(instruction);
        return step.high() == step.low() ? Type.VOID_TYPE : Objects.requireNonNull(typeAfter(step));
    }

    private Type typeAfter(Flow.Step step) {
        return code.flow.next(step).before().getStack(step.high() - 1).getType();
    }

    private Draft add(AbstractInsnNode instruction, int opcode, List<? extends Draft> operands, String... texts) {
        Draft draft = new Draft(opcode, resultOf(instruction), operands, List.of(texts));
        drafts.add(draft);
        return draft;
    }

    /** It can fail, so no later call may run unless it has been evaluated. A server does that if it needs a result. */
    private Draft checked(AbstractInsnNode instruction, Draft draft) {
        draft.acts = true;
        return draft.dependent ? ask(instruction, draft) : draft;
    }

    /** As {@link #checked}, for what only the caller can evaluate. */
    private Draft local(AbstractInsnNode instruction, Draft draft, boolean unstable) {
        if (draft.dependent) {
            throw new Obstacle(instruction, "needs an earlier result at the caller");
        }
        draft.acts = true;
        draft.flags |= gate(instruction) | (unstable ? Term.UNSTABLE : 0);
        return unstable ? ask(instruction, draft) : draft;
    }

    private int gate(AbstractInsnNode instruction) {
        String className = code.initializedBy(instruction);
        return className != null && initialized.add(className) ? Term.GATED : 0;
    }

    private Draft ask(AbstractInsnNode instruction, Draft draft) {
        if (Abi.isReference(draft.type) && draft.opcode != Term.PRESENT) {
            if (linker.inaccessible(List.of(draft.type), code.host.node.name) != null) {
                throw new Obstacle(instruction, "has a value of a class that is not accessible");
            }
            // The code would take a part of the run's own copy. What comes from a server is a copy anyway.
            if (!draft.dependent && !linker.index.isRemote(draft.type) && draft.takesTwin()) {
                throw new Obstacle(instruction, "gets an object out of one that is new");
            }
        }
        draft.flags |= Term.ASKED;
        asked.put(instruction, draft);
        return draft;
    }

    /** For an instruction before the run. */
    void assumeInitialized(AbstractInsnNode instruction) {
        gate(instruction);
    }

    private boolean isSettled(Draft draft) {
        return draft.has(Term.PRIVATE) || draft.opcode == ACONST_NULL || linker.neverCopied(draft.type);
    }

    private static String nameOf(String internalName) {
        return internalName.replace('/', '.');
    }

    private Draft constant(Type type, String text) {
        Draft draft = new Draft(LDC, type, List.of(), List.of(text));
        drafts.add(draft);
        return draft;
    }

    @Override
    public Draft newValue(@Nullable Type type) {
        return Draft.input(Type.INT_TYPE, false);
    }

    @Override
    public Draft newOperation(AbstractInsnNode instruction) {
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
        Object value = Methods.constantOf(instruction);
        if (value instanceof String text) {
            return constant(STRING, text);
        }
        if (!(value instanceof Number number)) {
            throw Obstacle.effectOf(code.host, instruction);
        }
        long bits = number instanceof Double wide
                ? Double.doubleToRawLongBits(wide)
                : number instanceof Float single ? Float.floatToRawIntBits(single) : number.longValue();
        return constant(resultOf(instruction), Long.toString(bits));
    }

    /** It becomes a term at its constructor. Its class is initialized here, before the arguments, so the gate is one more. */
    private Draft allocate(AbstractInsnNode instruction) {
        if (gate(instruction) != 0) {
            Draft gate = add(instruction, ACONST_NULL, List.of());
            gate.flags = Term.GATED;
            gate.acts = true;
        }
        Draft fresh = new Draft(NEW, resultOf(instruction), List.of(), List.of());
        fresh.builds = true;
        return fresh;
    }

    private Draft read(FieldInsnNode access, List<Draft> holder) {
        if (code.onlyTestsForNull(code.stepOf(access))) {
            return checked(access, add(access, Term.PRESENT, holder));
        }
        ClassIndex.Field field = linker.index.field(access.owner, access.name, access.desc);
        if (field == null || linker.isVolatile(access)) {
            throw Obstacle.effectOf(code.host, access);
        }
        Draft draft = add(access, access.getOpcode(), holder, nameOf(field.owner().name), access.name);
        return local(access, draft, !linker.purity.isStable(access));
    }

    @Override
    public Draft copyOperation(AbstractInsnNode instruction, Draft value) {
        return value;
    }

    @Override
    public Draft unaryOperation(AbstractInsnNode instruction, Draft value) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof IincInsnNode increment) {
            Draft sum = new Draft(
                    IADD,
                    Type.INT_TYPE,
                    List.of(value, constant(Type.INT_TYPE, Integer.toString(increment.incr))),
                    List.of());
            drafts.add(sum);
            return sum;
        }
        if (opcode <= I2S) {
            return add(instruction, opcode, List.of(value));
        }
        return switch (opcode) {
            case GETFIELD -> read((FieldInsnNode) instruction, List.of(value));
            case ARRAYLENGTH -> checked(instruction, add(instruction, opcode, List.of(value)));
            case CHECKCAST -> {
                Draft cast = add(instruction, opcode, List.of(value), nameOf(((TypeInsnNode) instruction).desc));
                literals.remove(value);
                cast.acts = true;
                cast.flags = value.flags & Term.PRIVATE;
                yield cast;
            }
            case NEWARRAY, ANEWARRAY -> literal(instruction, value);
            default -> throw Obstacle.effectOf(code.host, instruction);
        };
    }

    private Draft literal(AbstractInsnNode instruction, Draft length) {
        if (length.opcode != LDC || Integer.parseInt(length.texts.get(0)) > LONGEST_LITERAL) {
            throw Obstacle.effectOf(code.host, instruction);
        }
        Draft array = add(
                instruction,
                NEWARRAY,
                List.of(length),
                nameOf(resultOf(instruction).getDescriptor()));
        array.flags = Term.PRIVATE;
        array.builds = true;
        literals.add(array);
        return local(instruction, array, false);
    }

    @Override
    public Draft binaryOperation(AbstractInsnNode instruction, Draft first, Draft second) {
        int opcode = instruction.getOpcode();
        if (opcode > LXOR) {
            throw Obstacle.effectOf(code.host, instruction);
        }
        Draft draft = add(instruction, opcode, List.of(first, second));
        if (opcode > SALOAD) {
            return List.of(IDIV, LDIV, IREM, LREM).contains(opcode) ? checked(instruction, draft) : draft;
        }
        draft.flags = first.flags & Term.PRIVATE;
        return first.dependent ? checked(instruction, draft) : local(instruction, draft, !first.has(Term.PRIVATE));
    }

    @Override
    public @Nullable Draft ternaryOperation(AbstractInsnNode instruction, Draft array, Draft index, Draft element) {
        if (!literals.contains(array)) {
            throw Obstacle.effectOf(code.host, instruction);
        }
        local(instruction, add(instruction, instruction.getOpcode(), List.of(array, index, element)), false);
        // What holds another literal could be changed through that.
        if (!isSettled(element) || literals.contains(element)) {
            array.flags &= ~Term.PRIVATE;
        }
        return null;
    }

    @Override
    public Draft naryOperation(AbstractInsnNode instruction, List<? extends Draft> values) {
        RemoteCall remote = code.calls.get(instruction);
        if (remote != null) {
            if (remote.initializer() != null) {
                invoke(remote.initializer(), List.of(), Type.VOID_TYPE);
            }
            literals.clear();
            drafts.add(Draft.of(remote, values));
            return ask(instruction, drafts.get(drafts.size() - 1));
        }
        if (instruction instanceof MethodInsnNode call) {
            return invoke(call, values, Type.getReturnType(call.desc));
        }
        if (instruction instanceof InvokeDynamicInsnNode site
                && Purity.onlyComputes(site)
                && site.bsmArgs.length == 1) {
            String kinds = Stream.of(Type.getArgumentTypes(site.desc))
                    .map(type -> String.valueOf(Draft.letterOf(type)))
                    .collect(Collectors.joining());
            Draft text = add(instruction, INVOKEDYNAMIC, values, (String) site.bsmArgs[0], kinds);
            text.builds = true;
            return text.dependent ? checked(instruction, text) : text;
        }
        throw Obstacle.effectOf(code.host, instruction);
    }

    private Draft invoke(MethodInsnNode call, List<? extends Draft> values, Type result) {
        Purity.Summary purity = code.purityOf(call);
        ClassIndex.Method method = linker.index.method(call.owner, call.name, call.desc);
        if (purity == null || method == null) {
            throw Obstacle.effectOf(code.host, call);
        }
        if (!purity.bounded()) {
            throw new Obstacle(call, "calls " + call.name + ", which may take long");
        }
        if (purity.keepsTrace() || linker.purity.makesThrowable(call)) {
            throw new Obstacle(call, "makes an exception");
        }
        values.forEach(literals::remove);
        List<String> texts = List.of(nameOf(method.owner().name), call.name, call.desc);
        if (call.name.equals("<init>")) {
            return construct(call, values, texts, purity);
        }
        // The run calls by reflection, which would find an override.
        if (call.getOpcode() == INVOKESPECIAL && !Linker.has(method.node().access, ACC_PRIVATE | ACC_FINAL)) {
            throw new Obstacle(call, "calls " + call.name + " through super");
        }
        Draft draft = new Draft(call.getOpcode(), result, values, texts);
        draft.builds = !Abi.isInitializing(call) && !linker.index.isRemote(result);
        drafts.add(draft);
        return Harmless.isFunction(call.owner, call.name, call.desc)
                ? checked(call, draft)
                : local(call, draft, purity.readsShared());
    }

    private Draft construct(
            MethodInsnNode call, List<? extends Draft> values, List<String> texts, Purity.Summary purity) {
        Draft object = values.get(0);
        List<Draft> arguments = List.copyOf(values.subList(1, values.size()));
        if (arguments.stream().anyMatch(argument -> argument.dependent)) {
            throw new Obstacle(call, "needs an earlier result at the caller");
        }
        if (object.opcode != NEW || purity.readsShared()) {
            throw Obstacle.effectOf(code.host, call);
        }
        object.operands = arguments;
        object.texts = texts;
        object.acts = true;
        object.flags |= arguments.stream().allMatch(this::isSettled) ? Term.PRIVATE : 0;
        drafts.add(object);
        return object;
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, Draft value, Draft expected) {}

    @Override
    public Draft merge(Draft first, Draft second) {
        throw new UnsupportedOperationException("A run has no branches");
    }
}
