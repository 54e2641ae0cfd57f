package karmi.serial.internal.graph;

import karmi.serial.internal.constants.ClassConstants;
import karmi.serial.internal.constants.ConstantRegistry;
import karmi.serial.internal.constants.StaticConstant;
import org.jspecify.annotations.Nullable;

/** One traversal's own table from class to codec and tag, which is quicker than a {@link ClassValue}. */
public final class CodecCache {
    public static final class Entry {
        final Class<?> type;
        final Codec codec;

        /** The codec's tag, or the number that a writer has given it. */
        public int tag;

        /** The codec's generated code, once the traversal may call it with no more ado than sharing and the tag. */
        @Nullable
        public CompiledCodec direct;

        /** Null unless some objects of the class are constants. Then each is looked at, so there is no direct code. */
        @Nullable
        ClassConstants constants;

        /** For a {@link TreeCopier}: how many roots of this class to leave alone now, and how many it did last time. */
        int treePause;

        int treeBackOff;

        Entry(Class<?> type, Codec codec) {
            this.type = type;
            this.codec = codec;
            this.tag = codec.tag;
        }

        /** Gives the constant that an object is, if its identity must be kept. */
        @Nullable
        StaticConstant constantFor(Object value) {
            return constants == null ? null : constants.find(value);
        }

        private void noteConstants() {
            ClassConstants known = ClassConstants.of(type);
            if (codec.isCompilable()) {
                // A static that is only data must not cost its class the direct code.
                known.sift();
            }
            constants = known.isEmpty() || codec == ReferenceCodec.INSTANCE ? null : known;
            if (constants != null) {
                direct = null;
                codec.unreplacedType = null;
            }
        }
    }

    private final CodecTable codecs;
    private @Nullable Entry[] entries = new Entry[64];
    private int count;
    private int constantsVersion;

    CodecCache(CodecTable codecs) {
        this.codecs = codecs;
    }

    /** Must come before each root. */
    void refreshConstants() {
        int version = ConstantRegistry.refresh();
        if (version != constantsVersion) {
            for (Entry entry : entries) {
                if (entry != null) {
                    entry.noteConstants();
                }
            }
            constantsVersion = version;
        }
    }

    Entry get(Class<?> type) {
        Entry[] table = entries;
        Entry entry = table[System.identityHashCode(type) & (table.length - 1)];
        return entry != null && entry.type == type ? entry : search(type);
    }

    private Entry search(Class<?> type) {
        Entry entry = entries[slotOf(type)];
        if (entry != null) {
            return entry;
        }
        entry = new Entry(type, codecs.get(type));
        ConstantRegistry.includeJdk(type);
        entry.noteConstants();
        if (++count * 8 > entries.length) {
            Entry[] old = entries;
            entries = new Entry[4 * old.length];
            for (Entry moved : old) {
                if (moved != null) {
                    entries[slotOf(moved.type)] = moved;
                }
            }
        }
        entries[slotOf(type)] = entry;
        return entry;
    }

    private int slotOf(Class<?> type) {
        int mask = entries.length - 1;
        int at = System.identityHashCode(type) & mask;
        for (Entry entry; (entry = entries[at]) != null && entry.type != type; ) {
            at = (at + 1) & mask;
        }
        return at;
    }
}
