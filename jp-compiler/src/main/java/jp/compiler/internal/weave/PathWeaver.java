package jp.compiler.internal.weave;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jp.compiler.internal.classfile.ClassIndex;
import jp.compiler.internal.text.Problem;
import jp.compiler.internal.weave.RemoteOperation.Operand;
import jp.compiler.internal.weave.RemoteOperation.Place;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Replaces each segment of a method's paths by a call of its smart handle. */
final class PathWeaver {
    private final Host host;
    private final MethodNode method;
    private final InsnList code;

    PathWeaver(Host host, MethodNode method) {
        this.host = host;
        this.method = method;
        this.code = method.instructions;
    }

    void replace(List<Segment> segments) {
        Map<AbstractInsnNode, Segment> lastOfPin = new HashMap<>();
        for (Segment segment : segments) {
            if (segment.cursor != null) {
                lastOfPin.put(segment.cursor.origin, segment);
            }
        }
        for (Segment segment : segments) {
            if (segment.cursor != null) {
                replace(segment, lastOfPin.get(segment.cursor.origin) == segment ? Place.LAST_CURSOR : Place.CURSOR);
            } else {
                replace(segment, segment.target < 0 ? Place.NODE_ZERO : Place.OBJECT);
            }
        }
    }

    private void replace(Segment segment, Place place) {
        AbstractInsnNode first = segment.removed.get(0);
        AbstractInsnNode last = segment.removed.get(segment.removed.size() - 1);
        checkAccess(segment, last);
        code.insertBefore(first, startOf(segment, place));
        if (segment.locks) {
            code.insertBefore(first, Abi.MONITORS.call("refuseField"));
        }
        MethodInsnNode handle = handleOf(segment, place);
        if (segment.keepsValue) {
            Type value = segment.operands.get(segment.operands.size() - 1).type();
            int kept = method.maxLocals;
            method.maxLocals += value.getSize();
            code.insertBefore(
                    last,
                    Methods.list(
                            new InsnNode(value.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP),
                            new VarInsnNode(value.getOpcode(Opcodes.ISTORE), kept),
                            handle,
                            new VarInsnNode(value.getOpcode(Opcodes.ILOAD), kept)));
        } else {
            code.insertBefore(last, handle);
        }
        segment.removed.forEach(code::remove);
    }

    /** What Java does at the root before it evaluates the next operand: initialize the class, or test for null. */
    private InsnList startOf(Segment segment, Place place) {
        AbstractInsnNode root = segment.root.instruction();
        if (place == Place.NODE_ZERO) {
            String declaring =
                    Objects.requireNonNull(host.linker.remoteField(root)).owner().name;
            return Methods.list(Linker.initialize(((FieldInsnNode) root).owner, declaring));
        }
        if (place != Place.OBJECT || root.getOpcode() != Opcodes.GETFIELD) {
            return new InsnList();
        }
        // Reading the field itself gives the JVM's own message. A stand-in has the field too.
        int size = Type.getType(((FieldInsnNode) root).desc).getSize();
        return Methods.list(
                new InsnNode(Opcodes.DUP), root.clone(Map.of()), new InsnNode(size == 2 ? Opcodes.POP2 : Opcodes.POP));
    }

    private MethodInsnNode handleOf(Segment segment, Place place) {
        List<Operand> operands = new ArrayList<>(segment.operands);
        if (segment.cursor != null) {
            operands.set(segment.target, new Operand("target", Abi.OBJECT));
        }
        String name = segment.name() + " " + place
                + segment.operands.stream().map(Operand::type).toList();
        return host.companion.handleOf(
                body -> new RemoteOperation(
                        name,
                        segment.title(),
                        place,
                        operands,
                        segment.target,
                        segment.result,
                        segment.pinsResult,
                        body),
                body -> writeBody(body, segment));
    }

    private static void writeBody(Emitter code, Segment segment) {
        int next = 0;
        int beforeFirstMove = segment.operands.size()
                - segment.moves.stream().mapToInt(Segment.Move::operandsBefore).sum();
        while (next < beforeFirstMove) {
            code.loadArg(next);
            code.castTo(
                    segment.cursor == null
                            ? Abi.OBJECT
                            : segment.operands.get(next).type());
            next++;
        }
        for (Segment.Move move : segment.moves) {
            code.loadArgs(next, move.operandsBefore());
            next += move.operandsBefore();
            code.emit(move.instruction());
        }
    }

    /** The companion is no subclass of the host, and must cast what it receives. */
    private void checkAccess(Segment segment, AbstractInsnNode place) {
        List<Type> types =
                new ArrayList<>(segment.operands.stream().map(Operand::type).toList());
        types.add(segment.result);
        host.requireAccessible(types, place);
        ClassIndex index = host.linker.index;
        for (Segment.Move move : segment.moves) {
            if (move.instruction() instanceof FieldInsnNode access && host.linker.remoteField(access) == null) {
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
        if (Linker.has(access, Opcodes.ACC_PROTECTED) && !Linker.inSamePackage(owner, host.node.name)) {
            host.error(place, Problem.UNREACHABLE_AT_OWNER, Linker.shortName(owner) + "." + member);
        }
    }
}
