package karmi.serial.internal.codec;

import java.lang.reflect.Array;
import karmi.serial.internal.assembly.Placeholder;
import karmi.serial.internal.assembly.Placeholder.Pending;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.GraphBuilder;
import karmi.serial.internal.graph.GraphCopier;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.graph.ObjectPathFinder;
import karmi.serial.internal.model.ClassTraits;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/** Arrays of references. */
final class ArrayCodec extends Codec {
    private final Class<?> element;

    ArrayCodec(Class<?> type) {
        super(type, ValueTag.DESCRIBED);
        this.element = type.getComponentType();
        leaf = ClassTraits.holdsImmutable(element);
    }

    @Override
    public boolean write(GraphWriter writer, Object value) {
        Object[] array = (Object[]) value;
        writer.out.writeVarint(array.length);
        return writer.writeAll(this, array, 0);
    }

    @Override
    public boolean resumeWrite(GraphWriter writer, Object holder, int index) {
        return writer.writeAll(this, (Object[]) holder, index);
    }

    @Override
    public Object read(GraphReader reader) {
        Object[] array = (Object[]) Array.newInstance(element, reader.in.readLength(1));
        reader.assembly.add(array);
        return gather(reader, array, null, 0);
    }

    @Override
    public Object copy(GraphCopier copier, Object value) {
        Object[] source = (Object[]) value;
        Object[] array = (Object[]) Array.newInstance(element, source.length);
        copier.assembly.add(array);
        int same = copier.skipImmutable(source, 0);
        System.arraycopy(source, 0, array, 0, same);
        return gather(copier, array, source, same);
    }

    @Override
    public Object copyLeaf(Object value) {
        return ((Object[]) value).clone();
    }

    @Override
    public Object resume(
            GraphBuilder builder, Object holder, @Nullable Object source, int index, @Nullable Object child) {
        Object[] array = (Object[]) holder;
        return accept(builder, array, source, index, child)
                ? gather(builder, array, (Object[]) source, index + 1)
                : Placeholder.SUSPENDED;
    }

    private Object gather(GraphBuilder builder, Object[] array, Object @Nullable [] source, int from) {
        for (int i = from; i < array.length; i++) {
            if (!accept(builder, array, source, i, builder.next(source == null ? null : source[i]))) {
                return Placeholder.SUSPENDED;
            }
        }
        return array;
    }

    private boolean accept(
            GraphBuilder builder,
            @Nullable Object[] array,
            @Nullable Object source,
            int index,
            @Nullable Object child) {
        if (!(child instanceof Placeholder)) {
            array[index] = child;
        } else if (child instanceof Pending pending) {
            builder.assembly.defer().awaitElement(pending, array, index);
        } else {
            builder.suspend(this, array, source, index);
            return false;
        }
        return true;
    }

    @Override
    public Class<?> arrayType() {
        return type;
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        finder.elements((Object[]) value, 0);
    }
}
