package karmi.serial.internal;

import java.lang.reflect.Array;
import java.util.Objects;
import karmi.serial.CopyException;
import karmi.serial.internal.constants.Constant;
import karmi.serial.internal.constants.Constants;
import org.jspecify.annotations.Nullable;

/** The codecs that have a fixed {@link Tag}, and so need no description; and that of constants. */
final class BuiltInCodecs {
    static final Codec CONSTANT = new ConstantCodec();

    private static final @Nullable Codec[] BY_TAG = new Codec[Tag.FIRST_DESCRIBED];

    static {
        for (Primitive primitive : Primitive.ALL) {
            register(new BoxCodec(primitive, true));
            register(new BoxCodec(primitive, false));
            register(new PrimitiveArrayCodec(primitive));
        }
        register(new StringCodec());
        register(new ClassCodec());
        BY_TAG[Tag.TOKEN] = new Token.TokenCodec();
        BY_TAG[Tag.REFERENCE] = ReferenceCodec.INSTANCE;
        BY_TAG[Tag.REPLACED] = new ReplacedCodec(Object.class, Tag.REPLACED);
    }

    private BuiltInCodecs() {}

    private static void register(Codec codec) {
        BY_TAG[codec.tag] = codec;
    }

    static @Nullable Codec[] byTag() {
        return BY_TAG.clone();
    }

    static Codec replaced() {
        return Objects.requireNonNull(BY_TAG[Tag.REPLACED]);
    }

    static @Nullable Codec of(Class<?> type) {
        for (Codec codec : BY_TAG) {
            if (codec != null && codec.type == type && type != Object.class) {
                return codec;
            }
        }
        return null;
    }

    private static final class StringCodec extends Codec {
        StringCodec() {
            super(String.class, Tag.STRING);
        }

        @Override
        boolean write(GraphWriter writer, Object value) {
            writer.out.writeString((String) value);
            return true;
        }

        @Override
        Object read(GraphReader reader) {
            return reader.assembly.add(reader.in.readString());
        }
    }

    private static final class ClassCodec extends Codec {
        ClassCodec() {
            super(Class.class, Tag.CLASS);
            hasIdentity = false;
        }

        @Override
        boolean write(GraphWriter writer, Object value) {
            writer.out.writeVarint(writer.numbers.numberOfType((Class<?>) value));
            return true;
        }

        @Override
        @Nullable
        Object read(GraphReader reader) {
            int number = reader.in.readVarint();
            try {
                return reader.classes.type(number);
            } catch (CopyException e) {
                return reader.assembly.fail(e);
            }
        }
    }

    private static final class PrimitiveArrayCodec extends Codec {
        private final Primitive element;

        PrimitiveArrayCodec(Primitive element) {
            super(element.type.arrayType(), element.tagFrom(Tag.PRIMITIVE_ARRAY));
            this.element = element;
            leaf = true;
        }

        @Override
        boolean write(GraphWriter writer, Object value) {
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
        Object read(GraphReader reader) {
            if (reader.isLocal()) {
                return reader.assembly.add(Objects.requireNonNull(reader.read()));
            }
            int length = reader.in.readLength(element.size);
            Object array = Array.newInstance(element.type, length);
            reader.in.readElements(element, array, length);
            return reader.assembly.add(array);
        }

        @Override
        Object copy(GraphCopier copier, Object value) {
            return copier.assembly.add(copyLeaf(value));
        }

        @Override
        Class<?> arrayType() {
            return type;
        }

        @Override
        Object copyLeaf(Object value) {
            return element.cloneArray(value);
        }
    }

    /** Gives the handle of a replaced object to what its replacement becomes. */
    private static class ReplacedCodec extends CompositeCodec {
        ReplacedCodec(Class<?> type, int tag) {
            super(type, tag, CONSTRUCTED);
        }

        @Override
        @Nullable
        Object[] split(Object value) {
            return (Object[]) value;
        }

        @Override
        @Nullable
        Object create(Build build) {
            return build.parts[0];
        }

        /** The replacement has been before the filter, unless it is a remote reference. */
        @Override
        @Nullable
        Object assemble(Assembly assembly, Build build) {
            if (build.parts.length == 0) {
                throw Failures.cutShort();
            }
            return assembly.define(build.handle, create(build));
        }

        /** Nothing looks at the replacement here, so there is no need to wait for what it holds. */
        @Override
        @Nullable
        Object finish(Assembly assembly, Build build) {
            return build.missing == 0 ? assemble(assembly, build) : super.finish(assembly, build);
        }
    }

    /** A {@link Constant}: its header, and then a copy, which the receiver needs if it has no constant like it. */
    private static final class ConstantCodec extends ReplacedCodec {
        ConstantCodec() {
            super(Constant.class, Tag.DESCRIBED);
        }

        @Override
        @Nullable
        Object[] split(Object value) {
            return ((Constant) value).header();
        }

        @Override
        boolean write(GraphWriter writer, Object value) {
            @Nullable Object[] header = splitOrRefuse(value);
            writer.out.writeVarint(header.length + 1);
            for (Object part : header) {
                writer.writeWhole(part);
            }
            return writer.writeUnshared(((Constant) value).value());
        }

        @Override
        @Nullable
        Object create(Build build) {
            if (build.parts.length != Constant.HEADER_LENGTH + 1) {
                throw Failures.cutShort();
            }
            try {
                return Constants.resolve(build.parts, build.parts[Constant.HEADER_LENGTH]);
            } catch (CopyException e) {
                throw e;
            } catch (ClassNotFoundException | RuntimeException e) {
                throw Failures.corrupt("a constant cannot be looked up: " + e);
            }
        }

        @Override
        boolean isPrimitivePart(int index) {
            return index < Constant.HEADER_LENGTH;
        }
    }
}
