package karmi.agent.internal;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One pass over a class file's constant pool (JVMS 4.4), which is all that the agent does for most classes. It must not slow a
 * program's start, so it skips most bytes, and does without ASM, which takes milliseconds to load.
 */
final class ConstantPoolScan {
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;

    /** By the tag, with the tag's own byte. */
    private static final byte[] ENTRY_SIZES = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    private static final String RMI = "java/rmi/";
    private static final String JMX = "javax/management/remote/";
    private static final String CLIENT_HOST = "getClientHost";
    private static final String TO_STUB = "toStub";

    /** The only class to be renamed that has objects, and so can be the type of a field or parameter. */
    private static final String UNICAST = "java/rmi/server/UnicastRemoteObject";

    /** For each byte, a bit for each place where that name has it. */
    private static final long[] PLACES = new long[256];

    static {
        for (int i = 0; i < UNICAST.length(); i++) {
            PLACES[UNICAST.charAt(i)] |= 1L << i;
        }
    }

    /** Whether it names a class of {@code java.rmi}, or has {@code UnicastRemoteObject} in a descriptor. */
    final boolean namesRmi;

    /** Whether it names a class of JMX's connectors. */
    final boolean namesJmx;

    /** Whether it has the name of {@code getClientHost} or {@code toStub}, which it may call without naming a class of RMI. */
    final boolean namesServerStatics;

    private final byte[] bytes;

    /** Where each entry's tag is, or 0. */
    private final int[] entries;

    private final int end;

    ConstantPoolScan(byte[] classFile) {
        bytes = classFile;
        entries = new int[numberAt(8)];
        boolean rmi = false;
        boolean jmx = false;
        boolean statics = false;
        int at = 10;
        for (int i = 1; i < entries.length; i++) {
            entries[i] = at;
            int tag = classFile[at];
            at += ENTRY_SIZES[tag];
            if (tag == UTF8) {
                int length = (classFile[at - 2] & 0xFF) << 8 | (classFile[at - 1] & 0xFF);
                if (length > RMI.length() && classFile[at] == 'j') {
                    rmi |= classFile[at + RMI.length() - 1] == '/' && has(at, RMI);
                    jmx |= length > JMX.length() && classFile[at + JMX.length() - 1] == '/' && has(at, JMX);
                } else if (length > UNICAST.length()) {
                    rmi |= hasUnicast(at, at + length);
                } else if (length == CLIENT_HOST.length()) {
                    statics |= classFile[at + 3] == 'C' && has(at, CLIENT_HOST);
                } else if (length == TO_STUB.length()) {
                    statics |= classFile[at] == 't' && has(at, TO_STUB);
                }
                at += length;
            } else if (tag == LONG || tag == DOUBLE) {
                i++;
            }
        }
        namesRmi = rmi;
        namesJmx = jmx;
        namesServerStatics = statics;
        end = at;
    }

    /** Wherever the name lies, it covers one of the pairs of bytes that this looks at. */
    private boolean hasUnicast(int from, int to) {
        int stride = UNICAST.length() - 1;
        for (int at = from + stride; at < to; at += stride) {
            long places = (PLACES[bytes[at - 1] & 0xFF] << 1) & PLACES[bytes[at] & 0xFF];
            for (; places != 0; places &= places - 1) {
                int start = at - Long.numberOfTrailingZeros(places);
                if (start + stride < to && bytes[start + RMI.length() - 1] == '/' && has(start, UNICAST)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean has(int start, String text) {
        int i = 0;
        while (i < text.length() && bytes[start + i] == text.charAt(i)) {
            i++;
        }
        return i == text.length();
    }

    private int numberAt(int at) {
        return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
    }

    /** The name of a class entry, or of a name-and-type entry. */
    private String nameOf(int entry) {
        int text = entries[numberAt(entries[entry] + 1)];
        return new String(bytes, text + 3, numberAt(text + 1), StandardCharsets.UTF_8);
    }

    /** Whether one of these classes has an entry of its own, as one that a method catches or declares does. */
    boolean namesAny(Set<String> classes) {
        for (int i = 1; i < entries.length; i++) {
            if (entries[i] > 0 && bytes[entries[i]] == CLASS && classes.contains(nameOf(i))) {
                return true;
            }
        }
        return false;
    }

    /** The interfaces whose methods the class calls. */
    Set<String> calledInterfaces() {
        Set<String> names = new HashSet<>();
        for (int entry : entries) {
            if (entry > 0 && bytes[entry] == INTERFACE_METHOD) {
                names.add(nameOf(numberAt(entry + 1)));
            }
        }
        return names;
    }

    /** The classes through which the class calls a method of this name. */
    Set<String> ownersOfCalled(String method) {
        Set<String> names = new HashSet<>();
        for (int entry : entries) {
            if (entry > 0 && bytes[entry] == METHOD && method.equals(nameOf(numberAt(entry + 3)))) {
                names.add(nameOf(numberAt(entry + 1)));
            }
        }
        return names;
    }

    /** They follow the flags, the class and its superclass. */
    List<String> superinterfaces() {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < numberAt(end + 6); i++) {
            names.add(nameOf(numberAt(end + 8 + 2 * i)));
        }
        return names;
    }
}
