package karmi.serial.internal.graph;

import java.lang.reflect.Array;
import java.util.Objects;
import karmi.serial.CopyException;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.constants.ConstantRegistry;
import karmi.serial.internal.constants.StaticConstant;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.PrimitiveKind;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/** The codecs that have a fixed {@link ValueTag}, and so need no description; and that of constants. */
public final class BuiltInCodecs {
    public static final Codec CONSTANT = new ConstantCodec();

    private static final @Nullable Codec[] BY_TAG = new Codec[ValueTag.FIRST_DESCRIBED];

    static {
        for (PrimitiveKind primitive : PrimitiveKind.ALL) {
            register(new BoxCodec(primitive, true));
            register(new BoxCodec(primitive, false));
            register(new PrimitiveArrayCodec(primitive));
        }
        register(new StringCodec());
        register(new ClassCodec());
        BY_TAG[ValueTag.TOKEN] = new HookToken.TokenCodec();
        BY_TAG[ValueTag.REFERENCE] = ReferenceCodec.INSTANCE;
        BY_TAG[ValueTag.REPLACED] = new ReplacedCodec(Object.class, ValueTag.REPLACED);
    }

    private BuiltInCodecs() {}

    private static void register(Codec codec) {
        BY_TAG[codec.tag] = codec;
    }

    public static @Nullable Codec[] byTag() {
        return BY_TAG.clone();
    }

    public static Codec replaced() {
        return Objects.requireNonNull(BY_TAG[ValueTag.REPLACED]);
    }

    public static @Nullable Codec of(Class<?> type) {
        for (Codec codec : BY_TAG) {
            if (codec != null && codec.type == type && type != Object.class) {
                return codec;
            }
        }
        return null;
    }

    private static final class StringCodec extends Codec {
        StringCodec() {
            super(String.class, ValueTag.STRING);
        }

        @Override
        public boolean write(GraphWriter writer, Object value) {
            writer.out.writeString((String) value);
            return true;
        }

        @Override
        public Object read(GraphReader reader) {
            return reader.assembly.add(reader.in.readString());
        }
    }

    private static final class ClassCodec extends Codec {
        ClassCodec() {
            super(Class.class, ValueTag.CLASS);
            hasIdentity = false;
        }

        @Override
        public boolean write(GraphWriter writer, Object value) {
            writer.out.writeVarint(writer.numbers.numberOfType((Class<?>) value));
            return true;
        }

        @Override
        public @Nullable Object read(GraphReader reader) {
            int number = reader.in.readVarint();
            try {
                return reader.classes.type(number);
            } catch (CopyException e) {
                return reader.assembly.fail(e);
            }
        }
    }

    private static final class PrimitiveArrayCodec extends Codec {
        private final PrimitiveKind element;

        PrimitiveArrayCodec(PrimitiveKind element) {
            super(element.type.arrayType(), element.tagFrom(ValueTag.PRIMITIVE_ARRAY));
            this.element = element;
            leaf = true;
        }

        @Override
        public boolean write(GraphWriter writer, Object value) {
            if (writer.purpose == GraphWriter.Purpose.LOCAL) {
                writer.pass(copyLeaf(value));
            } else {
                int length = Array.getLength(value);
                writer.out.writeVarint(length);
                writer.out.writeElements(element, value, length);
            }
            return true;
        }

        @Override
        public Object read(GraphReader reader) {
            if (reader.isLocal()) {
                return reader.assembly.add(Objects.requireNonNull(reader.read()));
            }
            int length = reader.in.readLength(element.size);
            Object array = Array.newInstance(element.type, length);
            reader.in.readElements(element, array, length);
            return reader.assembly.add(array);
        }

        @Override
        public Object copy(GraphCopier copier, Object value) {
            return copier.assembly.add(copyLeaf(value));
        }

        @Override
        public Class<?> arrayType() {
            return type;
        }

        @Override
        public Object copyLeaf(Object value) {
            return element.cloneArray(value);
        }
    }

    /** Gives the handle of a replaced object to what its replacement becomes. */
    private static class ReplacedCodec extends CompositeCodec {
        ReplacedCodec(Class<?> type, int tag) {
            super(type, tag, CONSTRUCTED);
        }

        @Override
        public @Nullable Object[] split(Object value) {
            return (Object[]) value;
        }

        @Override
        public @Nullable Object create(PartialObject partial) {
            return partial.parts[0];
        }

        /** The replacement has been before the filter, unless it is a remote reference. */
        @Override
        public @Nullable Object assemble(GraphAssembly assembly, PartialObject partial) {
            if (partial.parts.length == 0) {
                throw CopyFailures.cutShort();
            }
            return assembly.define(partial.handle, create(partial));
        }

        /** Nothing looks at the replacement here, so there is no need to wait for what it holds. */
        @Override
        public @Nullable Object finish(GraphAssembly assembly, PartialObject partial) {
            return partial.missing == 0 ? assemble(assembly, partial) : super.finish(assembly, partial);
        }
    }

    /** A {@link StaticConstant}: its header, and then a copy, which the receiver needs if it has no constant like it. */
    private static final class ConstantCodec extends ReplacedCodec {
        ConstantCodec() {
            super(StaticConstant.class, ValueTag.DESCRIBED);
        }

        @Override
        public @Nullable Object[] split(Object value) {
            return ((StaticConstant) value).header();
        }

        @Override
        public boolean write(GraphWriter writer, Object value) {
            @Nullable Object[] header = splitOrRefuse(value);
            writer.out.writeVarint(header.length + 1);
            for (Object part : header) {
                writer.writeWhole(part);
            }
            return writer.writeUnshared(((StaticConstant) value).value());
        }

        @Override
        public @Nullable Object create(PartialObject partial) {
            if (partial.parts.length != StaticConstant.HEADER_LENGTH + 1) {
                throw CopyFailures.cutShort();
            }
            try {
                return ConstantRegistry.resolve(partial.parts, partial.parts[StaticConstant.HEADER_LENGTH]);
            } catch (CopyException e) {
                throw e;
            } catch (ClassNotFoundException | RuntimeException e) {
                throw CopyFailures.corrupt("a constant cannot be looked up: " + e);
            }
        }

        @Override
        public boolean isPrimitivePart(int index) {
            return index < StaticConstant.HEADER_LENGTH;
        }
    }
}
