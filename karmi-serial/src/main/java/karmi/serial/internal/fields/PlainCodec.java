package karmi.serial.internal.fields;

import karmi.serial.internal.assembly.Placeholder;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.CompiledCodec;
import karmi.serial.internal.graph.GraphBuilder;
import karmi.serial.internal.graph.GraphCopier;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.graph.ObjectPathFinder;
import karmi.serial.internal.hooks.HookedCodec;
import karmi.serial.internal.model.ClassTraits;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Form;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/** A class whose objects are just their fields. An object exists before its children, so they can refer to it. */
public final class PlainCodec extends Codec {
    private final SerialClass model;
    private final FieldLayout layout;

    public PlainCodec(SerialClass model) {
        super(model.type, ValueTag.DESCRIBED);
        this.model = model;
        this.layout = new FieldLayout(model);
        leaf = true;
        for (SerialField field : layout.references) {
            leaf &= ClassTraits.holdsImmutable(field.type);
        }
    }

    @Override
    protected boolean isCompilable() {
        return true;
    }

    @Override
    public boolean write(GraphWriter writer, Object value) {
        layout.count(this);
        return layout.write(this, writer, value);
    }

    @Override
    public boolean resumeWrite(GraphWriter writer, Object holder, int index) {
        return layout.writeReferences(this, writer, holder, index);
    }

    @Override
    public Object read(GraphReader reader) {
        layout.count(this);
        Object object = reader.assembly.add(model.allocate());
        for (int i = 0; i < layout.primitives.length; i++) {
            layout.primitives[i].set(object, layout.readPrimitive(reader.in, i));
        }
        return gather(reader, object, null, 0);
    }

    @Override
    public Object copy(GraphCopier copier, Object value) {
        return gather(copier, copier.assembly.add(copyFields(value, layout.primitives.length)), value, 0);
    }

    @Override
    public Object copyLeaf(Object value) {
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
    public Object resume(
            GraphBuilder builder, Object holder, @Nullable Object source, int index, @Nullable Object child) {
        if (child == Placeholder.SUSPENDED) {
            return builder.suspend(this, holder, source, index);
        }
        builder.assembly.setWhenBuilt(layout.references[index], holder, child);
        return gather(builder, holder, source, index + 1);
    }

    private Object gather(GraphBuilder builder, Object object, @Nullable Object source, int from) {
        for (int i = from; i < layout.references.length; i++) {
            SerialField field = layout.references[i];
            Object child = builder.next(source == null ? null : field.get(source));
            if (child == Placeholder.SUSPENDED) {
                return builder.suspend(this, object, source, i);
            }
            builder.assembly.setWhenBuilt(field, object, child);
        }
        return object;
    }

    @Override
    public ClassDescription describe() {
        return ClassDescription.of(type, Form.FIELDS, model.describeLevels());
    }

    @Override
    public Codec bind(ClassDescription remote, VersionCheck check) {
        return remote.form() == Form.FIELDS && check.isSame(describe(), remote)
                ? this
                : new HookedCodec(model, model.describeLevels()).bind(remote, check);
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        finder.fields(model.levels, value);
    }
}
