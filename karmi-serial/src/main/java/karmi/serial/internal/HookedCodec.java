package karmi.serial.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import karmi.serial.CopyException;
import karmi.serial.internal.ClassDescription.Form;
import karmi.serial.internal.ClassDescription.Level;
import karmi.serial.internal.ClassDescription.Member;
import org.jspecify.annotations.Nullable;

/**
 * A class with serialization hooks.
 *
 * <p>Normally a hook's calls write and read its children there and then, as in the JDK. That takes real stack, so deep
 * inside other hooks the data is gathered in a list instead: the children are then written after {@code writeObject}
 * has returned, and read before {@code readObject} starts.
 */
final class HookedCodec extends CompositeCodec {
    private final SerialClass model;
    private final List<Level> sentLevels;

    HookedCodec(SerialClass model, List<Level> sentLevels) {
        super(model.type, Tag.DESCRIBED, 0);
        this.model = model;
        this.sentLevels = sentLevels;
    }

    @Override
    boolean write(GraphWriter writer, Object value) {
        if (writer.nestedHooks >= Frames.MAX_NESTED_HOOKS) {
            return super.write(writer, value);
        }
        writer.out.writeVarint(0);
        writer.nestedHooks++;
        HookOutput.stream(model, value, writer);
        writer.nestedHooks--;
        return true;
    }

    @Override
    @Nullable
    Object[] split(Object value) {
        return HookOutput.gather(model, value);
    }

    @Override
    @Nullable
    Object read(GraphReader reader) {
        int count = reader.in.readLength(1);
        if (count > 0) {
            return readParts(reader, count);
        }
        int handle = reader.assembly.count();
        Object object = reader.assembly.add(model.allocate());
        reader.enterHook();
        Object result = runHooks(object, handle, new HookData.Streamed(reader), reader.assembly.deferrals);
        reader.nestedHooks--;
        return result;
    }

    @Override
    @Nullable
    Object copy(GraphCopier copier, Object value) {
        return copier.throughBytes(this, value);
    }

    @Override
    Object create(Build build) {
        return model.allocate();
    }

    @Override
    @Nullable
    Object finish(Assembly assembly, Build build) {
        return replay(assembly, build, Arrays.asList(build.parts));
    }

    private @Nullable Object replay(Assembly assembly, Build build, List<@Nullable Object> values) {
        if (build.shell == null) {
            return null;
        }
        assembly.settle(null, build.mark);
        return runHooks(build.shell, build.handle, new HookData.Gathered(assembly, values), build.mark);
    }

    private @Nullable Object runHooks(Object object, int handle, HookData data, int mark) {
        Assembly assembly = data.assembly;
        CopyException failure = HookInput.read(model, sentLevels, object, data);
        if (failure != null) {
            return assembly.lose(handle, failure);
        }
        if (model.readResolve == null) {
            return object;
        }
        assembly.settle(null, mark);
        try {
            return assembly.define(handle, model.readResolve.invoke(object));
        } catch (ReflectiveOperationException e) {
            return assembly.lose(handle, Failures.hookFailed("readResolve of", type, e));
        }
    }

    static @Nullable SerialLevel levelNamed(List<SerialLevel> levels, String name) {
        for (SerialLevel level : levels) {
            if (level.type.getName().equals(name)) {
                return level;
            }
        }
        return null;
    }

    @Override
    ClassDescription describe() {
        return ClassDescription.of(type, model.external ? Form.EXTERNAL : Form.HOOKED, sentLevels);
    }

    /** A class may gain or lose its hooks, so this also reads the plain form. */
    @Override
    Codec bind(ClassDescription remote, VersionCheck check) {
        boolean plain = remote.form() == Form.FIELDS && !model.external;
        if (!plain) {
            check.requireForm(describe(), remote);
        }
        check.isSame(describe(), remote);
        HookedCodec codec = new HookedCodec(model, remote.levels());
        return plain ? codec.new FromFields(remote) : codec;
    }

    @Override
    void listChildren(Object value, PathFinder finder) {
        SerialClass.listFields(model.levels, value, finder);
    }

    /** Presents plain fields as the data that default hooks would have written. */
    private final class FromFields extends EvolvedCodec {
        FromFields(ClassDescription remote) {
            super(model, remote, 0);
        }

        @Override
        Object create(Build build) {
            return model.allocate();
        }

        @Override
        @Nullable
        Object finish(Assembly assembly, Build build) {
            List<@Nullable Object> values = new ArrayList<>();
            int primitive = 0;
            int reference = primitives.size();
            for (Level level : sentLevels) {
                if (!level.fields().isEmpty()) {
                    values.add(Token.FIELDS);
                }
                for (Member field : level.fields()) {
                    values.add(build.parts[Primitive.named(field.type()) != null ? primitive++ : reference++]);
                }
                values.add(Token.END);
            }
            return replay(assembly, build, values);
        }
    }
}
