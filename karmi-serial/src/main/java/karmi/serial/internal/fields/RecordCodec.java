package karmi.serial.internal.fields;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.CompositeCodec;
import karmi.serial.internal.graph.GraphBuilder;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.graph.ObjectPathFinder;
import karmi.serial.internal.model.ClassTraits;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Form;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/** A record, which its canonical constructor builds once its components are there. The parts are in wire order. */
public final class RecordCodec extends CompositeCodec {
    public final FieldLayout layout;
    final Constructor<?> constructor;

    /** For each parameter of the constructor, its place among the parts. */
    final int[] partOfParameter;

    public RecordCodec(SerialClass model) {
        super(model.type, ValueTag.DESCRIBED, CONSTRUCTED);
        layout = new FieldLayout(model);
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        partOfParameter = new int[components.length];
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            partOfParameter[i] = indexOf(components[i].getName());
        }
        try {
            constructor = type.getDeclaredConstructor(types);
        } catch (NoSuchMethodException e) {
            throw new LinkageError(e.toString(), e);
        }
        constructor.setAccessible(true);
        immutable = !hasHook();
        for (SerialField field : layout.references) {
            immutable &= ClassTraits.holdsImmutable(field.type);
        }
    }

    public boolean hasHook() {
        return layout.model.readResolve != null || layout.model.writeReplace != null;
    }

    int indexOf(String name) {
        for (int i = 0; i < layout.size(); i++) {
            if (layout.field(i).name.equals(name)) {
                return i;
            }
        }
        return -1;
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
    public @Nullable Object read(GraphReader reader) {
        layout.count(this);
        Object[] parts = new Object[layout.size()];
        for (int i = 0; i < layout.primitives.length; i++) {
            parts[i] = layout.readPrimitive(reader.in, i);
        }
        return gather(reader, new PartialObject(this, parts, reader.assembly, null), layout.primitives.length);
    }

    @Override
    public @Nullable Object[] split(Object value) {
        layout.count(this);
        @Nullable Object[] parts = new Object[layout.size()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = layout.field(i).get(value);
        }
        return parts;
    }

    @Override
    public @Nullable Object create(PartialObject partial) throws ReflectiveOperationException {
        return partial.original != null && isUnchanged(partial.original, partial.parts)
                ? partial.original
                : construct(partial.parts);
    }

    /** A record whose components all pass as they are is immutable, whatever their declared types. */
    private boolean isUnchanged(Object original, @Nullable Object[] parts) {
        for (int i = layout.primitives.length; i < parts.length; i++) {
            if (parts[i] != layout.field(i).get(original)) {
                return false;
            }
        }
        return !hasHook();
    }

    @Nullable
    Object construct(@Nullable Object[] parts) throws ReflectiveOperationException {
        @Nullable Object[] arguments = new Object[parts.length];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = parts[partOfParameter[i]];
        }
        return resolve(constructor.newInstance(arguments));
    }

    @Nullable
    Object resolve(Object record) throws ReflectiveOperationException {
        Method readResolve = layout.model.readResolve;
        return readResolve == null ? record : readResolve.invoke(record);
    }

    /** Takes over from generated code at a child that is a placeholder or, with a negative index, after the last one. */
    @Nullable
    Object takeOver(
            GraphBuilder builder,
            Object[] parts,
            int handle,
            int mark,
            @Nullable Object original,
            int index,
            @Nullable Object child) {
        PartialObject partial = new PartialObject(this, parts, handle, mark, original);
        return index < 0 ? finish(builder.assembly, partial) : resume(builder, partial, null, index, child);
    }

    /** Takes over from generated code when the constructor has thrown. */
    @Nullable
    Object constructorFailed(Throwable thrown, GraphAssembly assembly, int handle) {
        return assembly.lose(handle, CopyFailures.hookFailed("Constructing", type, thrown));
    }

    @Override
    public ClassDescription describe() {
        return ClassDescription.of(type, Form.RECORD, layout.model.describeLevels());
    }

    /** As in the JDK, an ordinary class may become a record. */
    @Override
    public Codec bind(ClassDescription remote, VersionCheck check) {
        boolean wasClass = remote.form() == Form.FIELDS || remote.form() == Form.HOOKED;
        if (!wasClass || !VersionCheck.mayEvolve(describe(), remote)) {
            check.requireForm(describe(), remote);
        }
        boolean same = check.isSame(describe(), remote);
        return same && remote.form() != Form.HOOKED ? this : new EvolvedRecordCodec(this, remote);
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        finder.fields(layout.model.levels, value);
    }
}
