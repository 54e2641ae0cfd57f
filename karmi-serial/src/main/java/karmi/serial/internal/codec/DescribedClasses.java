package karmi.serial.internal.codec;

import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectStreamClass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import karmi.serial.SerialSettings;
import karmi.serial.internal.graph.ClassLookup;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.jdk.JdkDescriptors;
import karmi.serial.internal.jdkcodec.ThrowableCodec;
import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Form;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.PrimitiveKind;
import karmi.serial.spi.ContextClassResolver;
import org.jspecify.annotations.Nullable;

/** The classes that a peer has described. Each is loaded and checked when a value first needs it. */
final class DescribedClasses implements ClassLookup {
    private final List<ClassDescription> descriptions;
    private final CodecSelector codecs;
    private final ClassLoader loader;
    private final VersionCheck check;
    private final Map<Integer, Class<?>> types = new HashMap<>();
    private final Map<Integer, ObjectStreamClass> descriptors = new HashMap<>();

    DescribedClasses(List<ClassDescription> descriptions, CodecSelector codecs, SerialSettings settings) {
        this.descriptions = descriptions;
        this.codecs = codecs;
        this.loader = settings.classLoader();
        this.check = new VersionCheck(settings.peerName(), settings.localName());
    }

    @Override
    public Codec codec(int number) {
        ClassDescription remote = description(number);
        if (remote.form() == Form.NAME || remote.form() == Form.DESCRIPTOR) {
            throw CopyFailures.corrupt("it holds an object of a class that was only named");
        }
        CopyException failure;
        try {
            return codecs.get(type(number)).bind(remote, check);
        } catch (CopyException e) {
            failure = e;
        } catch (LinkageError e) {
            failure = check.missing(remote.name(), e);
        }
        return remote.form() == Form.THROWABLE
                        && failure.kind() == Kind.MISSING_CLASS
                        && codecs.policy.salvagesExceptions()
                ? ThrowableCodec.foreign(remote.name())
                : new SkippingCodec(remote, failure);
    }

    @Override
    public Class<?> type(int number) {
        Class<?> type = types.get(number);
        if (type == null) {
            String name = description(number).name();
            try {
                type = load(name, loader);
            } catch (ClassNotFoundException | LinkageError e) {
                throw check.missing(name, e);
            }
            types.put(number, type);
        }
        return type;
    }

    @Override
    public ObjectStreamClass descriptor(int number) {
        ObjectStreamClass descriptor = descriptors.get(number);
        if (descriptor == null) {
            ClassDescription remote = description(number);
            Class<?> type = type(number);
            try {
                descriptor = JdkDescriptors.read(remote.descriptor(), type);
            } catch (ClassNotFoundException | LinkageError e) {
                throw check.missing(remote.name(), e);
            } catch (InvalidClassException e) {
                throw check.mismatch(remote.name(), String.valueOf(e.getMessage()));
            } catch (IOException | RuntimeException e) {
                throw new CopyException(Kind.CORRUPT, "The description of " + remote.name() + " is corrupt", e);
            }
            descriptors.put(number, descriptor);
        }
        return descriptor;
    }

    /** Does not initialize the class. */
    private static Class<?> load(String name, @Nullable ClassLoader loader) throws ClassNotFoundException {
        PrimitiveKind primitive = PrimitiveKind.named(name);
        if (primitive != null) {
            return primitive.type;
        }
        if (name.startsWith("karmi.serial.")) {
            return Class.forName(name, false, DescribedClasses.class.getClassLoader());
        }
        if (name.equals("void")) {
            return void.class;
        }
        return loader instanceof ContextClassResolver resolver
                ? resolver.resolve(name)
                : Class.forName(name, false, loader);
    }

    private ClassDescription description(int number) {
        if (number < 0 || number >= descriptions.size()) {
            throw CopyFailures.corrupt("it uses class " + number + " of " + descriptions.size());
        }
        return descriptions.get(number);
    }
}
