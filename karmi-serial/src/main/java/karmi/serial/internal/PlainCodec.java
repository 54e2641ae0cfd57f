package karmi.serial.internal;

import karmi.serial.internal.ClassDescription.Form;
import org.jspecify.annotations.Nullable;

/** A class whose objects are just their fields. An object exists before its children, so they can refer to it. */
final class PlainCodec extends Codec {
    private final SerialClass model;
    private final FieldLayout layout;

    PlainCodec(SerialClass model) {
        super(model.type, Tag.DESCRIBED);
        this.model = model;
        this.layout = new FieldLayout(model);
        leaf = true;
        for (SerialField field : layout.references) {
            leaf &= Codecs.holdsImmutable(field.type);
        }
    }

    @Override
    boolean write(GraphWriter writer, Object value) {
        layout.count(this);
        return layout.write(this, writer, value);
    }

    @Override
    boolean resumeWrite(GraphWriter writer, Object holder, int index) {
        return layout.writeReferences(this, writer, holder, index);
    }

    @Override
    Object read(GraphReader reader) {
        layout.count(this);
        Object object = reader.assembly.add(model.allocate());
        for (int i = 0; i < layout.primitives.length; i++) {
            layout.primitives[i].set(object, layout.readPrimitive(reader.in, i));
        }
        return gather(reader, object, null, 0);
    }

    @Override
    Object copy(GraphCopier copier, Object value) {
        return gather(copier, copier.assembly.add(copyFields(value, layout.primitives.length)), value, 0);
    }

    @Override
    Object copyLeaf(Object value) {
        CompiledCodec code = compiled;
        return code != null ? code.copyLeaf(value) : copyFields(value, layout.size());
    }

    private Object copyFields(Object value, int count) {
        layout.count(this);
        Object object = model.allocate();
        for (int i = 0; i < count; i++) {
            layout.field(i).set(object, layout.field(i).get(value));
        }
        return object;
    }

    @Override
    Object resume(GraphBuilder builder, Object holder, @Nullable Object source, int index, @Nullable Object child) {
        if (child == Marker.SUSPENDED) {
            return builder.suspend(this, holder, source, index);
        }
        layout.references[index].setWhenBuilt(builder.assembly, holder, child);
        return gather(builder, holder, source, index + 1);
    }

    private Object gather(GraphBuilder builder, Object object, @Nullable Object source, int from) {
        for (int i = from; i < layout.references.length; i++) {
            SerialField field = layout.references[i];
            Object child = builder.next(source == null ? null : field.get(source));
            if (child == Marker.SUSPENDED) {
                return builder.suspend(this, object, source, i);
            }
            field.setWhenBuilt(builder.assembly, object, child);
        }
        return object;
    }

    @Override
    ClassDescription describe() {
        return ClassDescription.of(type, Form.FIELDS, model.describeLevels());
    }

    @Override
    Codec bind(ClassDescription remote, VersionCheck check) {
        return remote.form() == Form.FIELDS && check.isSame(describe(), remote)
                ? this
                : new HookedCodec(model, model.describeLevels()).bind(remote, check);
    }

    @Override
    void listChildren(Object value, PathFinder finder) {
        SerialClass.listFields(model.levels, value, finder);
    }
}
