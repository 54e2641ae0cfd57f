package jp.internal.checks.insert;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;

/** Derives stack map frames from those that a method has, since computing them anew would load classes. All are expanded. */
final class StackMaps {
    static final String OBJECT = "java/lang/Object";

    private StackMaps() {}

    static @Nullable FrameNode at(LabelNode label) {
        for (AbstractInsnNode next = label; next != null && next.getOpcode() < 0; next = next.getNext()) {
            if (next instanceof FrameNode frame) {
                return frame;
            }
        }
        return null;
    }

    static FrameNode copy(FrameNode frame) {
        return of(frame.local, frame.stack);
    }

    static FrameNode of(List<Object> locals, List<Object> stack) {
        return new FrameNode(Opcodes.F_NEW, locals.size(), locals.toArray(), stack.size(), stack.toArray());
    }

    /** The types of the variables, by slot. A frame itself has only one entry for a {@code long} or {@code double}. */
    static List<Object> slots(FrameNode frame) {
        List<Object> slots = new ArrayList<>();
        for (Object type : frame.local) {
            slots.add(type);
            if (isWide(type)) {
                slots.add(Opcodes.TOP);
            }
        }
        return slots;
    }

    /** Gives a type to a slot that has none, or has that one. */
    static FrameNode declare(FrameNode frame, int slot, Object type) {
        List<Object> slots = slots(frame);
        while (slots.size() <= slot) {
            slots.add(Opcodes.TOP);
        }
        slots.set(slot, type);
        frame.local = new ArrayList<>();
        for (int i = 0; i < slots.size(); i += isWide(slots.get(i)) ? 2 : 1) {
            frame.local.add(slots.get(i));
        }
        return frame;
    }

    private static boolean isWide(Object type) {
        return type.equals(Opcodes.LONG) || type.equals(Opcodes.DOUBLE);
    }
}
