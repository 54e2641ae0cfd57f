package karmi.weaver.spi.link;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import karmi.reference.spi.analysis.JdkMethodEffects;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.ControlFlow;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.TracedValue;
import karmi.weaver.spi.bytecode.TracingInterpreter;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the program's methods that have no effects. It trusts only those in the caller's own source file, since any other may
 * be compiled again by itself. It looks at the class files as javac wrote them.
 */
public final class PurityAnalysis {
    /**
     * What a pure method does, with all that it calls.
     *
     * @param readsShared whether a callback or another thread can change its result
     * @param bounded whether it has neither a loop nor a recursion
     * @param keepsTrace whether it makes an exception without throwing it at once. That shows from where it was called.
     */
    public record Summary(boolean readsShared, boolean bounded, boolean keepsTrace) {}

    /** The constructors of the JDK's exceptions call these. */
    private static final Set<String> CALLED_BY_THROWABLE = Set.of("fillInStackTrace", "initCause");

    @SuppressWarnings("ArrayRecordComponent") // It is neither compared nor changed.
    private record Written(byte[] classFile, Object source) {}

    /** What one method does by itself. */
    private static final class Own {
        final List<ClassIndex.Method> callees = new ArrayList<>();
        boolean pure = true;
        boolean readsShared;
        boolean loops;
        boolean keepsTrace;
    }

    private final BytecodeResolver resolver;
    private final Map<String, Written> written = new HashMap<>();
    private final Map<String, ClassNode> parsed = new HashMap<>();
    private final Map<MethodNode, Own> methods = new HashMap<>();

    PurityAnalysis(BytecodeResolver resolver) {
        this.resolver = resolver;
    }

    /** Adds a class as javac wrote it. Classes with an equal {@code source} are taken to come from one file. */
    public void add(String className, byte[] classFile, Object source) {
        written.put(className, new Written(classFile, source));
    }

    /** Null unless both classes come from one source file. */
    @Nullable
    ClassNode beside(String from, String className) {
        Written file = written.get(className);
        if (file == null || !file.source.equals(Objects.requireNonNull(written.get(from)).source)) {
            return null;
        }
        return parsed.computeIfAbsent(className, unused -> {
            ClassNode node = new ClassNode();
            new ClassReader(file.classFile).accept(node, ClassReader.SKIP_FRAMES | ClassReader.SKIP_DEBUG);
            return node;
        });
    }

    /**
     * Null unless the call surely has no effects, apart from initializing its class.
     *
     * @param own whether it is on the code's own object
     */
    public @Nullable Summary of(String from, MethodInsnNode call, boolean own) {
        if (JdkMethodEffects.isPure(call.owner, call.name, call.desc)) {
            return new Summary(call.owner.startsWith("[") || call.desc.startsWith("(["), true, false);
        }
        ClassIndex.Method callee = calleeOf(from, call, own);
        return callee == null ? null : sum(from, callee, new HashSet<>(), new HashMap<>());
    }

    private @Nullable Summary sum(
            String from, ClassIndex.Method method, Set<MethodNode> open, Map<MethodNode, Summary> done) {
        if (done.containsKey(method.node())) {
            return done.get(method.node());
        }
        if (!open.add(method.node())) {
            return new Summary(false, false, false);
        }
        Own own = methods.computeIfAbsent(method.node(), unused -> scan(method.owner(), method.node()));
        boolean readsShared = own.readsShared;
        boolean bounded = !own.loops;
        boolean keepsTrace = own.keepsTrace;
        for (ClassIndex.Method callee : own.pure ? own.callees : List.<ClassIndex.Method>of()) {
            Summary inner = sum(from, callee, open, done);
            if (inner == null) {
                return null;
            }
            readsShared |= inner.readsShared;
            bounded &= inner.bounded;
            keepsTrace |= inner.keepsTrace;
        }
        // One that may not end needs a private copy, which a constructor cannot have.
        if (!own.pure || (!bounded && (method.node().name.equals("<init>") || !mayCopy(from, method.owner())))) {
            return null;
        }
        done.put(method.node(), new Summary(readsShared, bounded, keepsTrace));
        return done.get(method.node());
    }

    private boolean mayCopy(String from, ClassNode other) {
        return resolver.addsMethods()
                && nestOf(Objects.requireNonNull(beside(from, from))).equals(nestOf(other));
    }

    private static String nestOf(ClassNode node) {
        return node.nestHostClass == null ? node.name : node.nestHostClass;
    }

    /** The one method that this call can run, if it runs here and without copies. */
    private ClassIndex.@Nullable Method calleeOf(String from, MethodInsnNode call, boolean own) {
        String descriptor = resolver.plainDescriptor(call.desc);
        ClassIndex.Method found = resolver.index.method(call.owner, call.name, descriptor);
        ClassNode owner = found == null ? null : beside(from, found.owner().name);
        ClassNode named = beside(from, call.owner);
        MethodNode method = owner == null ? null : ClassIndex.declared(owner, call.name, descriptor);
        if (owner == null
                || named == null
                || method == null
                || (makesThrowable(call) && overridesWhatThrowableCalls(owner))) {
            return null;
        }
        boolean isStatic = MethodNodes.isStatic(method);
        boolean fixed = isStatic
                || call.getOpcode() == INVOKESPECIAL
                || AccessFlags.hasAny(method.access, ACC_PRIVATE | ACC_FINAL)
                || AccessFlags.hasAny(named.access, ACC_FINAL);
        ClassIndex.Method callee = new ClassIndex.Method(owner, method);
        return fixed && resolver.runsAsWritten(callee, own) ? callee : null;
    }

    public boolean makesThrowable(MethodInsnNode call) {
        return call.name.equals("<init>")
                && resolver.index.lineage(call.owner).stream()
                        .anyMatch(type -> type.name.equals("java/lang/Throwable"));
    }

    /** Its superclasses are looked at with their own constructors. */
    private static boolean overridesWhatThrowableCalls(ClassNode type) {
        return type.methods.stream().anyMatch(method -> CALLED_BY_THROWABLE.contains(method.name));
    }

    private Own scan(ClassNode owner, MethodNode method) {
        Own own = new Own();
        own.pure = MethodNodes.hasCode(method)
                && !AccessFlags.hasAny(method.access, ACC_SYNCHRONIZED)
                && method.tryCatchBlocks.isEmpty();
        if (own.pure) {
            own.loops = !ControlFlow.loopsOf(method).isEmpty();
            for (StackFlow.Step step :
                    new StackFlow(owner.name, method, new TracingInterpreter(resolver.index, call -> false)).steps) {
                own.pure &= !resolver.initializers.mayRun(owner.name, step.instruction())
                        && scan(owner.name, method, step, own);
            }
        }
        return own;
    }

    private boolean scan(String owner, MethodNode method, StackFlow.Step step, Own own) {
        int opcode = step.opcode();
        boolean onThis = step.operandCount() > 0 && TracedValue.of(step, 0).isThis(method);
        if (step.instruction() instanceof FieldInsnNode access) {
            ClassIndex.Field remote = resolver.remoteField(access);
            own.readsShared |= opcode != PUTFIELD
                    && (!isStable(access) || (opcode == GETSTATIC && !resolver.neverCopied(Type.getType(access.desc))));
            boolean here = remote == null || (opcode == GETSTATIC ? resolver.isReplicated(remote) : onThis);
            boolean building = opcode == PUTFIELD && onThis && method.name.equals("<init>");
            return here && !resolver.isVolatile(access) && (opcode == GETSTATIC || opcode == GETFIELD || building);
        }
        if (step.instruction() instanceof MethodInsnNode call) {
            own.keepsTrace |= makesThrowable(call)
                    && !onThis
                    && MethodNodes.next(call.getNext()).getOpcode() != ATHROW;
            ClassIndex.Method callee = calleeOf(owner, call, onThis);
            if (callee != null) {
                return own.callees.add(callee);
            }
            own.readsShared |= call.owner.startsWith("[") || call.desc.startsWith("([");
            return JdkMethodEffects.isPure(call.owner, call.name, call.desc);
        }
        own.readsShared |= (opcode >= IALOAD && opcode <= SALOAD && TracedValue.of(step, 0).foreign);
        boolean stores = opcode >= IASTORE && opcode <= SASTORE;
        return stores ? !TracedValue.of(step, 0).foreign : onlyComputes(step.instruction());
    }

    /** For an instruction that is no call, and neither uses a field nor stores into an array. */
    public static boolean onlyComputes(AbstractInsnNode instruction) {
        if (instruction instanceof InvokeDynamicInsnNode site) {
            return JdkMethodEffects.isConcatenation(site.bsm.getOwner(), site.desc);
        }
        return instruction.getOpcode() != MONITORENTER && instruction.getOpcode() != MONITOREXIT;
    }

    /** Whether nothing can change the field. Reflection can write any that is not final, from any class. */
    public boolean isStable(FieldInsnNode access) {
        ClassIndex.Field field = resolver.index.field(access.owner, access.name, access.desc);
        return field != null && (AccessFlags.hasAny(field.node().access, ACC_FINAL) || resolver.isReplicated(field));
    }
}
