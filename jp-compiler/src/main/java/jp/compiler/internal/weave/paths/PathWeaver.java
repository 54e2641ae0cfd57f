package jp.compiler.internal.weave.paths;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.CodeEmitter;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.text.CompileError;
import jp.compiler.internal.weave.caching.ReadClassifier;
import jp.compiler.internal.weave.handles.RemoteOperation;
import jp.compiler.internal.weave.handles.RemoteOperation.Operand;
import jp.compiler.internal.weave.handles.RemoteOperation.Place;
import jp.compiler.internal.weave.handles.TargetEffect;
import jp.compiler.internal.weave.handles.WovenClass;
import karmi.reference.spi.analysis.JdkMethodEffects;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.RethrowingBlock;
import karmi.weaver.spi.bytecode.StackSpill;
import karmi.weaver.spi.link.BytecodeResolver;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Replaces each segment of a method's paths by a call of its smart handle. */
public final class PathWeaver {
    private final WovenClass currentClass;
    private final MethodNode method;
    private final InsnList code;

    public PathWeaver(WovenClass currentClass, MethodNode method) {
        this.currentClass = currentClass;
        this.method = method;
        this.code = method.instructions;
    }

    public void replace(List<PathSegment> segments) {
        Map<AbstractInsnNode, PathSegment> lastOfPin = new HashMap<>();
        for (PathSegment segment : segments) {
            if (segment.cursor != null) {
                lastOfPin.put(segment.cursor.origin, segment);
            }
        }
        for (PathSegment segment : segments) {
            if (segment.cursor != null) {
                replace(segment, lastOfPin.get(segment.cursor.origin) == segment ? Place.LAST_CURSOR : Place.CURSOR);
            } else {
                replace(segment, segment.target < 0 ? Place.NODE_ZERO : Place.OBJECT);
            }
        }
    }

    private void replace(PathSegment segment, Place place) {
        AbstractInsnNode first = segment.removed.get(0);
        AbstractInsnNode last = segment.removed.get(segment.removed.size() - 1);
        checkAccess(segment, last);
        code.insertBefore(first, startOf(segment, place));
        keepOrderOfFailures(segment, place);
        MethodInsnNode handle = handleOf(segment, place);
        if (segment.moves.stream().allMatch(move -> isQuiet(move.instruction()))) {
            currentClass.quietPaths.add(handle.name);
        }
        if (segment.keepsValue) {
            Type value = segment.operands.get(segment.operands.size() - 1).type();
            StackSpill kept = new StackSpill(method, List.of(value));
            InsnList call = kept.store();
            call.add(kept.load());
            call.add(handle);
            call.add(kept.load());
            code.insertBefore(last, call);
        } else {
            code.insertBefore(last, handle);
        }
        segment.removed.forEach(code::remove);
    }

    /**
     * An operand is computed before the steps that precede it have run. If it throws, those steps run after all, and an
     * exception of theirs wins, as it would in Java. The root has been tested already, unless it is a cursor.
     */
    private void keepOrderOfFailures(PathSegment segment, Place place) {
        if (Abi.isMark(segment.moves.get(segment.moves.size() - 1).instruction(), "$paste")) {
            return;
        }
        for (int done = segment.cursor == null ? 2 : 1; done < segment.moves.size(); done++) {
            AbstractInsnNode from = segment.moves.get(done - 1).instruction();
            AbstractInsnNode to = segment.moves.get(done).instruction();
            if (segment.moves.get(done).operandsBefore() > 0 && canThrowBetween(from, to)) {
                guard(segment.prefix(done), place == Place.LAST_CURSOR ? Place.CURSOR : place, from, to);
            }
        }
    }

    private boolean isQuiet(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return JdkMethodEffects.isQuiet(call.owner, call.name, call.desc) || Abi.CURSORS.declares(call);
        }
        return !(instruction instanceof FieldInsnNode access) || !currentClass.resolver.isVolatile(access);
    }

    private static boolean canThrowBetween(AbstractInsnNode from, AbstractInsnNode to) {
        for (AbstractInsnNode node = from.getNext(); node != to; node = node.getNext()) {
            int opcode = node.getOpcode();
            boolean divides = opcode == Opcodes.IDIV
                    || opcode == Opcodes.LDIV
                    || opcode == Opcodes.IREM
                    || opcode == Opcodes.LREM;
            if (divides || opcode >= Opcodes.GETSTATIC || (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD)) {
                return true;
            }
        }
        return false;
    }

    /** A handler finds the stack empty, so the prefix's operands are kept in variables too. */
    private void guard(PathSegment prefix, Place place, AbstractInsnNode from, AbstractInsnNode to) {
        List<Type> types = prefix.operands.stream().map(Operand::type).toList();
        LabelNode handler = new LabelNode();
        LabelNode start = new LabelNode();
        LabelNode end = new LabelNode();
        StackSpill kept = new StackSpill(method, types);
        InsnList before = kept.store();
        before.add(kept.load());
        before.add(MethodNodes.list(new JumpInsnNode(Opcodes.GOTO, start), handler));
        before.add(kept.load());
        before.add(MethodNodes.list(handleOf(prefix, place), new InsnNode(Opcodes.ATHROW), start));
        code.insert(from, before);
        code.insertBefore(to, end);
        // Inner ranges must come first, and outer paths are replaced first.
        method.tryCatchBlocks.add(0, new RethrowingBlock(start, end, handler));
    }

    /** What Java does at the root before it evaluates the next operand: initialize the class, or test for null. */
    private InsnList startOf(PathSegment segment, Place place) {
        AbstractInsnNode root = segment.root.instruction();
        if (place == Place.NODE_ZERO) {
            String declaring = Objects.requireNonNull(currentClass.resolver.remoteField(root))
                    .owner()
                    .name;
            return MethodNodes.list(MemberResolver.initialize(((FieldInsnNode) root).owner, declaring));
        }
        if (place != Place.OBJECT || root.getOpcode() != Opcodes.GETFIELD) {
            return new InsnList();
        }
        // Reading the field itself gives the JVM's own message. A stand-in has the field too.
        int size = Type.getType(((FieldInsnNode) root).desc).getSize();
        return MethodNodes.list(
                new InsnNode(Opcodes.DUP), root.clone(Map.of()), new InsnNode(size == 2 ? Opcodes.POP2 : Opcodes.POP));
    }

    private MethodInsnNode handleOf(PathSegment segment, Place place) {
        List<Operand> operands = new ArrayList<>(segment.operands);
        if (segment.cursor != null) {
            operands.set(segment.target, new Operand("target", Abi.OBJECT));
        }
        String name = segment.name() + " " + place
                + segment.operands.stream().map(Operand::type).toList();
        return currentClass.companion.handleOf(
                body -> new RemoteOperation(
                        name,
                        segment.title(),
                        place,
                        operands,
                        segment.target,
                        segment.result,
                        segment.pinsResult,
                        place == Place.OBJECT ? effectOf(segment) : TargetEffect.WRITES,
                        body),
                body -> writeBody(body, segment));
    }

    private static TargetEffect effectOf(PathSegment segment) {
        boolean reads = !segment.pinsResult
                && segment.moves.stream().allMatch(move -> ReadClassifier.onlyReads(move.instruction()));
        return reads ? TargetEffect.READS : TargetEffect.WRITES;
    }

    private static void writeBody(CodeEmitter code, PathSegment segment) {
        int next = 0;
        int beforeFirstMove = segment.operands.size()
                - segment.moves.stream()
                        .mapToInt(PathSegment.Move::operandsBefore)
                        .sum();
        while (next < beforeFirstMove) {
            code.loadArg(next);
            code.castTo(
                    segment.cursor == null
                            ? Abi.OBJECT
                            : segment.operands.get(next).type());
            next++;
        }
        for (PathSegment.Move move : segment.moves) {
            code.loadArgs(next, move.operandsBefore());
            next += move.operandsBefore();
            code.emit(move.instruction());
        }
    }

    /** The companion is no subclass of the current class, and must cast what it receives. */
    private void checkAccess(PathSegment segment, AbstractInsnNode place) {
        List<Type> types =
                new ArrayList<>(segment.operands.stream().map(Operand::type).toList());
        types.add(segment.result);
        currentClass.requireAccessible(types, place);
        ClassIndex index = currentClass.resolver.index;
        for (PathSegment.Move move : segment.moves) {
            if (move.instruction() instanceof FieldInsnNode access
                    && currentClass.resolver.remoteField(access) == null) {
                ClassIndex.Field field = index.field(access.owner, access.name, access.desc);
                if (field != null) {
                    requireOpen(field.owner().name, field.node().access, access.name, place);
                }
            } else if (move.instruction() instanceof MethodInsnNode call) {
                ClassIndex.Method callee = index.method(call.owner, call.name, call.desc);
                if (callee != null && !call.itf) {
                    requireOpen(callee.owner().name, callee.node().access, call.name, place);
                }
            }
        }
    }

    private void requireOpen(String owner, int access, String member, AbstractInsnNode place) {
        if (AccessFlags.hasAny(access, Opcodes.ACC_PROTECTED)
                && !BytecodeResolver.inSamePackage(owner, currentClass.node.name)) {
            currentClass.error(
                    place, CompileError.UNREACHABLE_AT_OWNER, BytecodeResolver.shortName(owner) + "." + member);
        }
    }
}
