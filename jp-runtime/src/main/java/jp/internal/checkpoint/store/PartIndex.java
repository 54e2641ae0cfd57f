package jp.internal.checkpoint.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The end of a part: what it holds, and where. From the indexes alone, a restore decides which node reads what. */
public record PartIndex(List<SavedClass> classes, List<Unit> units, List<Piece> pieces) {
    /** What a unit starts from. The order is stored. */
    public enum Kind {
        ROOT,
        STATICS,
        OBJECT
    }

    /** What {@code setCached} has said about a remote object. The order is stored. */
    public enum Caching {
        UNSET,
        OFF,
        ON
    }

    /** A field, whose owner is the class that declares it. */
    public record SavedField(String owner, String name, String type) {
        @Override
        public String toString() {
            return owner + "." + name;
        }
    }

    /**
     * A class as it was at the save.
     *
     * @param statics whether the fields are the class's static variables
     * @param version the {@code serialVersionUID} that it declares, or empty
     */
    public record SavedClass(String name, boolean statics, String version, List<SavedField> fields) {}

    /**
     * What a restore needs to make a remote object, before any field is read.
     *
     * @param size the parties, count or capacity of an object of {@code jp.sync}
     */
    public record Identity(long id, int hash, int size, Caching caching) {
        public static final Identity NONE = new Identity(0, 0, 0, Caching.UNSET);
    }

    /**
     * The root, one class's static variables or one remote object, with the local objects that it was the first to reach.
     *
     * @param group the first unit of those that share local objects with it, and so must be on one node
     * @param cluster the first unit of those that it is linked with by references, and so should be on one node
     */
    public record Unit(Kind kind, int type, Identity identity, int group, int cluster, long offset, long bytes) {}

    /** A range of a shared array's elements. It has no bytes if nobody has written it. */
    public record Piece(long array, int type, int length, String site, int from, int count, long offset, long bytes) {}

    @SuppressWarnings("EnumOrdinal") // The order is the format.
    void write(PartOutput out) throws IOException {
        out.writeVarint(classes.size());
        for (SavedClass type : classes) {
            out.writeText(type.name);
            out.writeByte(type.statics ? 1 : 0);
            out.writeText(type.version);
            out.writeVarint(type.fields.size());
            for (SavedField field : type.fields) {
                out.writeText(field.owner);
                out.writeText(field.name);
                out.writeText(field.type);
            }
        }
        out.writeVarint(units.size());
        for (Unit unit : units) {
            out.writeByte(unit.kind.ordinal());
            out.writeVarint(unit.type);
            out.writeLong(unit.identity.id);
            out.writeInt(unit.identity.hash);
            out.writeVarint(unit.identity.size);
            out.writeByte(unit.identity.caching.ordinal());
            out.writeVarint(unit.group);
            out.writeVarint(unit.cluster);
            out.writeVarint(unit.offset);
            out.writeVarint(unit.bytes);
        }
        out.writeVarint(pieces.size());
        for (Piece piece : pieces) {
            out.writeLong(piece.array);
            out.writeVarint(piece.type);
            out.writeVarint(piece.length);
            out.writeText(piece.site);
            out.writeVarint(piece.from);
            out.writeVarint(piece.count);
            out.writeVarint(piece.offset);
            out.writeVarint(piece.bytes);
        }
    }

    public static PartIndex read(PartInput in, CheckpointManifest.Part part) throws IOException {
        in.seek(part.indexOffset());
        List<SavedClass> classes = new ArrayList<>();
        for (int left = in.readCount(); left > 0; left--) {
            String name = in.readText();
            boolean statics = in.readByte() != 0;
            String version = in.readText();
            List<SavedField> fields = new ArrayList<>();
            for (int fieldsLeft = in.readCount(); fieldsLeft > 0; fieldsLeft--) {
                fields.add(new SavedField(in.readText(), in.readText(), in.readText()));
            }
            classes.add(new SavedClass(name, statics, version, fields));
        }
        List<Unit> units = new ArrayList<>();
        for (int count = in.readCount(); units.size() < count; ) {
            units.add(new Unit(
                    readConstant(in, Kind.values()),
                    in.below(in.readVarint(), classes.size()),
                    new Identity(in.readLong(), in.readInt(), in.readNumber(), readConstant(in, Caching.values())),
                    in.below(in.readVarint(), count),
                    in.below(in.readVarint(), count),
                    in.readVarint(),
                    in.readVarint()));
        }
        List<Piece> pieces = new ArrayList<>();
        Map<String, String> sites = new HashMap<>();
        for (int left = in.readCount(); left > 0; left--) {
            long array = in.readLong();
            int type = in.below(in.readVarint(), classes.size());
            int length = in.readNumber();
            String site = sites.computeIfAbsent(in.readText(), first -> first);
            int from = in.below(in.readVarint(), length + 1L);
            int count = in.below(in.readVarint(), length - from + 1L);
            pieces.add(new Piece(array, type, length, site, from, count, in.readVarint(), in.readVarint()));
        }
        return new PartIndex(classes, units, pieces);
    }

    private static <E> E readConstant(PartInput in, E[] constants) throws IOException {
        return constants[in.below(in.readByte(), constants.length)];
    }
}
