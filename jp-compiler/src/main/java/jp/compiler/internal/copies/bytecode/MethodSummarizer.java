package jp.compiler.internal.copies.bytecode;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import jp.compiler.internal.copies.program.JdkChangeHeuristics;
import karmi.serial.spi.ProductClasses;
import karmi.weaver.spi.bytecode.ClassIndex;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Summarizes the code of one method. It ignores the order of the instructions, and repeats them until nothing is new. */
final class MethodSummarizer {
    private static final int MOST_PASSES = 4;

    private final MethodSummaries summaries;
    private final ClassNode owner;
    private final MethodNode method;
    private final @Nullable String exact;
    private final MethodSummary summary = new MethodSummary();
    private final Map<AbstractInsnNode, Set<AccessPath>> produced = new HashMap<>();

    /** The fields that it compares with null. To assign one of these is taken for lazy initialization. */
    private final Set<String> lazyFields = new HashSet<>();

    /** @param exact the class of {@code this}, if that is known */
    MethodSummarizer(MethodSummaries summaries, ClassNode owner, MethodNode method, @Nullable String exact) {
        this.summaries = summaries;
        this.owner = owner;
        this.method = method;
        this.exact = exact;
    }

    /** Traces each value to the instructions that made it, past all that only move it. */
    private final class Producers extends SourceInterpreter {
        private int parameters;

        Producers() {
            super(Opcodes.ASM9);
        }

        @Override
        public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
            AbstractInsnNode parameter = new InsnNode(Opcodes.NOP);
            produced.put(parameter, type.getSort() >= Type.ARRAY ? Set.of(AccessPath.of(parameters)) : Set.of());
            parameters++;
            return new SourceValue(type.getSize(), parameter);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            return value;
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
            int opcode = instruction.getOpcode();
            if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
                value.insns.forEach(source -> lazyFields.add(source instanceof FieldInsnNode field ? field.name : ""));
            }
            return opcode == Opcodes.CHECKCAST ? value : super.unaryOperation(instruction, value);
        }
    }

    MethodSummary summarize() throws AnalyzerException {
        Frame<SourceValue>[] frames = new Analyzer<>(new Producers()).analyze(owner.name, method);
        boolean isNew = true;
        for (int pass = 0; isNew && pass < MOST_PASSES; pass++) {
            isNew = false;
            for (int i = 0; i < frames.length; i++) {
                AbstractInsnNode instruction = method.instructions.get(i);
                Set<AccessPath> values = frames[i] == null ? Set.of() : execute(instruction, frames[i]);
                isNew |= !values.isEmpty()
                        && MethodSummary.addAll(
                                produced.computeIfAbsent(instruction, unused -> new LinkedHashSet<>()), values);
            }
        }
        summary.dropUnreachable();
        return summary;
    }

    /** @param depth 0 for the top of the stack */
    private Set<AccessPath> operand(Frame<SourceValue> frame, int depth) {
        Set<AccessPath> values = new LinkedHashSet<>();
        frame.getStack(frame.getStackSize() - 1 - depth).insns.stream()
                .sorted(Comparator.comparingInt(
                        source -> source.getOpcode() == Opcodes.NOP ? -1 : method.instructions.indexOf(source)))
                .forEach(source -> MethodSummary.addAll(values, produced.getOrDefault(source, Set.of())));
        return values;
    }

    private Set<AccessPath> execute(AbstractInsnNode instruction, Frame<SourceValue> frame) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof FieldInsnNode field) {
            return access(field, frame);
        } else if (instruction instanceof MethodInsnNode call) {
            return invoke(call, frame);
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            capture(dynamic, frame);
        } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
            return load(operand(frame, 1), AccessPath.ELEMENT, opcode == Opcodes.AALOAD);
        } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            store(operand(frame, 2), AccessPath.ELEMENT, operand(frame, 0));
        } else if (opcode == Opcodes.ARETURN) {
            MethodSummary.addAll(summary.result, operand(frame, 0));
        } else if (opcode == Opcodes.NEW || opcode == Opcodes.ANEWARRAY) {
            return Set.of(AccessPath.of(
                    new AccessPath.Fresh(opcode == Opcodes.NEW ? ((TypeInsnNode) instruction).desc : "[")));
        }
        return Set.of();
    }

    private Set<AccessPath> load(Set<AccessPath> holders, String field, boolean isObject) {
        holders.forEach(holder -> summary.read(holder.then(field)));
        return isObject ? summary.load(holders, field) : Set.of();
    }

    private void store(Set<AccessPath> holders, String field, Set<AccessPath> values) {
        for (AccessPath holder : holders) {
            summary.store(holder.then(field), values);
            if (!lazyFields.contains(field)) {
                summary.change(holder.then(field), true);
            }
        }
    }

    private Set<AccessPath> access(FieldInsnNode field, Frame<SourceValue> frame) {
        boolean isObject = Type.getType(field.desc).getSort() >= Type.ARRAY && !field.desc.equals("Ljava/lang/String;");
        if (field.getOpcode() == Opcodes.GETFIELD) {
            return load(operand(frame, 0), field.name, isObject);
        }
        if (field.getOpcode() == Opcodes.PUTFIELD) {
            store(operand(frame, 1), field.name, operand(frame, 0));
            return Set.of();
        }
        ClassIndex.Field declared = summaries.resolve(field);
        if (declared == null || !isState(declared)) {
            return Set.of();
        }
        String declarer = declared.owner().name;
        AccessPath variable = AccessPath.of(new AccessPath.Static(declarer, field.name));
        // What a library's objects do to its static variables is mostly bookkeeping. Its static methods set options.
        boolean mayChange = summaries.isCompiledByJpc(declarer)
                || (declarer.equals(owner.name) && (method.access & Opcodes.ACC_STATIC) != 0);
        if (field.getOpcode() == Opcodes.GETSTATIC) {
            summary.read(variable);
        } else if (mayChange && !lazyFields.contains(field.name)) {
            summary.change(variable, true);
        }
        return isObject && mayChange ? Set.of(variable) : Set.of();
    }

    /** A library's final static variables are taken for constants. */
    private boolean isState(ClassIndex.Field field) {
        String name = field.node().name;
        boolean isVariable = (field.node().access & Opcodes.ACC_FINAL) == 0
                && !field.owner().name.startsWith("java");
        return (isVariable || summaries.isCompiledByJpc(field.owner().name))
                && !name.contains("$")
                && !name.toLowerCase(Locale.ROOT).contains("cache");
    }

    private List<Set<AccessPath>> arguments(Frame<SourceValue> frame, int count) {
        List<Set<AccessPath>> arguments = new ArrayList<>();
        for (int depth = count - 1; depth >= 0; depth--) {
            arguments.add(operand(frame, depth));
        }
        return arguments;
    }

    private Set<AccessPath> invoke(MethodInsnNode call, Frame<SourceValue> frame) {
        boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
        List<Set<AccessPath>> arguments =
                arguments(frame, Type.getArgumentTypes(call.desc).length + (isStatic ? 0 : 1));
        CalledMethod key = new CalledMethod(call.name, call.desc, isStatic, flags(call, frame));
        String className = call.owner.replace('/', '.');
        boolean isOwn = call.owner.equals(owner.name)
                || summaries.isCompiledByJpc(call.owner)
                || (isStatic && packageOf(call.owner).equals(packageOf(owner.name)));
        if (ProductClasses.has(call.owner) || (!isOwn && arguments.stream().allMatch(Set::isEmpty))) {
            return Set.of();
        }
        boolean isVirtual = !isStatic && call.getOpcode() != Opcodes.INVOKESPECIAL;
        String receiver = isStatic ? null : classOf(arguments.get(0));
        MethodSummary callee;
        if (JdkChangeHeuristics.isJdk(className)
                || JdkChangeHeuristics.isUnchanging(className)
                || call.owner.startsWith("[")
                || (isVirtual && summaries.isFromJdk(call.owner, key))) {
            callee = JdkSummaries.of(call.owner, key);
        } else if (isVirtual && !(call.owner.equals(owner.name) && isPrivate(call))) {
            callee = summaries.ofCall(call.owner, key, receiver);
        } else {
            callee = summaries.of(call.owner, key, receiver);
        }
        if (isVirtual) {
            arguments.get(0).forEach(path -> summary.callBack(path, Set.of(call.name)));
        }
        return summary.include(callee, arguments);
    }

    private static Map<Integer, Boolean> flags(MethodInsnNode call, Frame<SourceValue> frame) {
        Map<Integer, Boolean> flags = new HashMap<>();
        Type[] types = Type.getArgumentTypes(call.desc);
        for (int i = 0; i < types.length; i++) {
            Set<AbstractInsnNode> sources = frame.getStack(frame.getStackSize() - types.length + i).insns;
            int opcode = sources.size() == 1 ? sources.iterator().next().getOpcode() : Opcodes.NOP;
            if (types[i].getSort() == Type.BOOLEAN && (opcode == Opcodes.ICONST_0 || opcode == Opcodes.ICONST_1)) {
                flags.put(i, opcode == Opcodes.ICONST_1);
            }
        }
        return flags;
    }

    static String packageOf(String className) {
        return className.substring(0, Math.max(0, className.lastIndexOf('/')));
    }

    private boolean isPrivate(MethodInsnNode call) {
        MethodNode callee = ClassIndex.declared(owner, call.name, call.desc);
        return callee != null && (callee.access & Opcodes.ACC_PRIVATE) != 0;
    }

    private @Nullable String classOf(Set<AccessPath> receivers) {
        AccessPath only = receivers.size() == 1 ? receivers.iterator().next() : null;
        if (only != null && only.root() instanceof AccessPath.Fresh fresh) {
            return fresh.type();
        }
        return AccessPath.of(0).equals(only) && (method.access & Opcodes.ACC_STATIC) == 0 ? exact : null;
    }

    /** A lambda counts as called where it is made, with what it captures. */
    private void capture(InvokeDynamicInsnNode dynamic, Frame<SourceValue> frame) {
        List<Set<AccessPath>> captured = arguments(frame, Type.getArgumentTypes(dynamic.desc).length);
        if (dynamic.bsmArgs.length > 1
                && dynamic.bsmArgs[1] instanceof Handle body
                && dynamic.bsm.getName().contains("etafactory")) {
            if (body.getTag() != Opcodes.H_NEWINVOKESPECIAL
                    && captured.stream().anyMatch(values -> !values.isEmpty())) {
                boolean isStatic = body.getTag() == Opcodes.H_INVOKESTATIC;
                CalledMethod key = new CalledMethod(body.getName(), body.getDesc(), isStatic, Map.of());
                boolean isJdk = JdkChangeHeuristics.isJdk(body.getOwner().replace('/', '.'));
                summary.include(
                        isJdk ? JdkSummaries.of(body.getOwner(), key) : summaries.of(body.getOwner(), key, null),
                        captured);
            }
        } else {
            captured.forEach(values -> values.forEach(summary::readAll));
        }
    }
}
