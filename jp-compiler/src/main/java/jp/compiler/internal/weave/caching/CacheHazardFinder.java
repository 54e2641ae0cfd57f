package jp.compiler.internal.weave.caching;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.classfile.FormatAttribute;
import jp.compiler.internal.weave.handles.WovenClass;
import jp.gen.Companion;
import karmi.serial.spi.ProductClasses;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Collects the {@link CacheHazard}s of a remote class's woven body, with all the code of this compilation that it can reach. */
final class CacheHazardFinder {
    private record Key(MethodNode method, boolean own) {}

    /** The indices of a loop's first and last instruction. */
    record Loop(int first, int last) {}

    private final WovenClass currentClass;
    private final ClassIndex index;
    private final Map<Key, Set<CacheHazard>> known = new HashMap<>();
    private @Nullable FieldInsnNode ownWrite;

    CacheHazardFinder(WovenClass currentClass) {
        this.currentClass = currentClass;
        this.index = currentClass.resolver.index;
    }

    Set<CacheHazard> of(MethodNode body) {
        return of(body, true);
    }

    /** An assignment to one of the object's fields that has been met, if any. */
    @Nullable
    FieldInsnNode ownWrite() {
        return ownWrite;
    }

    static List<Loop> loopsOf(MethodNode method) {
        List<Loop> loops = new ArrayList<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof JumpInsnNode jump
                    && method.instructions.indexOf(jump.label) < method.instructions.indexOf(jump)) {
                loops.add(new Loop(method.instructions.indexOf(jump.label), method.instructions.indexOf(jump)));
            }
        }
        return loops;
    }

    /** @param own whether the code is sure to be that of the object which is read */
    private Set<CacheHazard> of(MethodNode method, boolean own) {
        Set<CacheHazard> found = known.get(new Key(method, own));
        if (found != null) {
            return found;
        }
        // Entered before the scan, so that recursion ends.
        found = EnumSet.noneOf(CacheHazard.class);
        known.put(new Key(method, own), found);
        boolean locks = AccessFlags.hasAny(method.access, Opcodes.ACC_SYNCHRONIZED);
        if (locks) {
            found.addAll(List.of(CacheHazard.LOCKS, CacheHazard.WATCHES));
        }
        AbstractInsnNode[] code = method.instructions.toArray();
        List<Loop> loops = loopsOf(method);
        if (AccessFlags.hasAny(method.access, Opcodes.ACC_NATIVE)
                || loops.stream().anyMatch(loop -> spins(code, loop))) {
            found.add(CacheHazard.NEEDS_HOME);
        }
        for (int i = 0; i < code.length; i++) {
            int at = i;
            Set<CacheHazard> its = of(code[i], own);
            // Under the method's monitor, entering it again shows nothing new.
            if (its.contains(CacheHazard.WATCHES)
                    && !(locks && its.contains(CacheHazard.LOCKS))
                    && loops.stream().anyMatch(loop -> loop.first <= at && at <= loop.last)) {
                found.add(CacheHazard.NEEDS_HOME);
            }
            found.addAll(List.copyOf(its));
        }
        return found;
    }

    /** A loop that makes no progress of its own waits for another thread. */
    private static boolean spins(AbstractInsnNode[] code, Loop loop) {
        return Arrays.stream(code, loop.first, loop.last)
                .noneMatch(instruction -> MethodNodes.variableWrittenBy(instruction) >= 0
                        || (instruction instanceof MethodInsnNode call
                                && call.name.matches("next.*|push|add.*|append")));
    }

    private Set<CacheHazard> of(AbstractInsnNode instruction, boolean own) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof FieldInsnNode access) {
            // Once woven, only own code and its closures assign a remote object's field directly.
            if (opcode == Opcodes.PUTFIELD && index.isRemote(access.owner)) {
                ownWrite = own ? access : ownWrite;
                return Set.of(CacheHazard.NEEDS_HOME);
            }
            return currentClass.resolver.isVolatile(access) ? Set.of(CacheHazard.WATCHES) : Set.of();
        }
        if (instruction instanceof InvokeDynamicInsnNode site) {
            Set<CacheHazard> found = EnumSet.of(CacheHazard.USES_CLOSURES);
            for (Object argument : site.bsmArgs) {
                if (argument instanceof Handle target && target.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
                    found.addAll(ofCall(
                            new MethodInsnNode(
                                    Opcodes.INVOKEVIRTUAL, target.getOwner(), target.getName(), target.getDesc()),
                            own));
                }
            }
            return found;
        }
        if (instruction instanceof MethodInsnNode call) {
            // A lambda goes on as outside code only after a move, which no read overlaps.
            return call.name.startsWith("lambda$") ? Set.of() : ofCall(call, own);
        }
        if (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE) {
            AbstractInsnNode right = before(instruction);
            return isConstant(right) || isConstant(before(right)) ? Set.of(CacheHazard.NEEDS_HOME) : Set.of();
        }
        return opcode == Opcodes.MONITORENTER ? Set.of(CacheHazard.LOCKS, CacheHazard.WATCHES) : Set.of();
    }

    private static @Nullable AbstractInsnNode before(@Nullable AbstractInsnNode instruction) {
        AbstractInsnNode previous = instruction == null ? null : instruction.getPrevious();
        return previous == null || previous.getOpcode() >= 0 ? previous : before(previous);
    }

    /** Whether it loads an object that the original may hold, while its copy holds another. */
    private boolean isConstant(@Nullable AbstractInsnNode load) {
        Type type = null;
        if (load instanceof FieldInsnNode field && field.getOpcode() == Opcodes.GETSTATIC) {
            type = Type.getType(field.desc);
        } else if (load instanceof MethodInsnNode call && call.name.startsWith(Companion.MEMBER_PREFIX)) {
            type = Type.getReturnType(call.desc);
        }
        if (type == null || type.getSort() < Type.ARRAY) {
            return load instanceof LdcInsnNode constant && constant.cst instanceof String;
        }
        ClassNode node = index.find(type.getInternalName());
        return !index.isRemote(type) && (node == null || !AccessFlags.hasAny(node.access, Opcodes.ACC_ENUM));
    }

    private Set<CacheHazard> ofCall(MethodInsnNode call, boolean own) {
        if (call.owner.endsWith(Companion.SUFFIX)) {
            return Set.of(CacheHazard.NEEDS_HOME);
        }
        if (Abi.MONITORS.declares(call) && call.name.equals("enter")) {
            return isLocalMonitor(before(call)) ? Set.of() : Set.of(CacheHazard.NEEDS_HOME);
        }
        if (call.name.startsWith(Companion.MEMBER_PREFIX)) {
            return Set.of();
        }
        ClassIndex.Method named = index.method(call.owner, call.name, call.desc);
        ClassNode owner = index.find(call.owner);
        if (named == null || owner == null || call.owner.startsWith("java/") || ProductClasses.has(call.owner)) {
            return index.isRemote(call.owner) && !call.owner.equals(FormatAttribute.REMOTE_OBJECT)
                    ? Set.of(CacheHazard.NEEDS_HOME)
                    : CacheHazard.ofLibrary(call);
        }
        boolean ownCall = own && (isBody(named.node()) || call.name.startsWith("lambda$"));
        Set<CacheHazard> found = EnumSet.noneOf(CacheHazard.class);
        boolean virtual = (call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE)
                && !AccessFlags.hasAny(named.node().access, Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC);
        // An own call's target is of the current class or a subclass, whichever class it names.
        ClassNode top = ownCall && index.isRemote(call.owner) ? currentClass.node : owner;
        List<ClassNode> receivers = new ArrayList<>(List.of(top));
        receivers.addAll(virtual ? index.subtypesOf(top) : List.of());
        for (ClassNode receiver : receivers) {
            ClassIndex.Method callee = virtual ? index.method(receiver.name, call.name, call.desc) : named;
            found.addAll(callee == null ? Set.of() : ofCallee(callee, call, ownCall));
        }
        return found;
    }

    private Set<CacheHazard> ofCallee(ClassIndex.Method callee, MethodInsnNode call, boolean own) {
        MethodNode method = callee.node();
        MethodNode body = index.isRemote(callee.owner().name) && !isBody(method)
                ? ClassIndex.declared(callee.owner(), method.name, Abi.ownDescriptor(method.desc))
                : null;
        if (AccessFlags.hasAny(method.access, Opcodes.ACC_ABSTRACT)) {
            return Set.of(CacheHazard.USES_CLOSURES);
        }
        if (body == null) {
            Set<CacheHazard> found = EnumSet.of(CacheHazard.USES_CLOSURES);
            found.addAll(method.instructions.size() > 0 ? of(method, own) : CacheHazard.ofLibrary(call));
            return found;
        }
        // A call of a handle could be how this thread learns of a write that its copy lacks.
        return Set.of(CacheHazard.NEEDS_HOME);
    }

    private static boolean isBody(MethodNode method) {
        return method.desc.contains(Abi.BODY_MARKER.getDescriptor());
    }

    /** A field that is not remote, or a local object's {@code this}, is part of the copy. */
    private boolean isLocalMonitor(@Nullable AbstractInsnNode load) {
        if (load instanceof FieldInsnNode field) {
            return field.getOpcode() == Opcodes.GETFIELD && !index.isRemote(Type.getType(field.desc));
        }
        return load instanceof VarInsnNode variable && variable.var == 0;
    }
}
