package jp.internal.agent;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Tells one loader's remote classes from its others. It reads their files, since a transformer must load no class. */
final class RemoteClassLookup {
    private record Header(@Nullable String superName, boolean isInterface, boolean isFromJpc, Set<String> fields) {}

    /** Whether the loader is sure to find JavaParty's classes. */
    final boolean seesRuntime;

    private final WeakReference<ClassLoader> loader;
    private final Map<String, Optional<Header>> headers = new ConcurrentHashMap<>();

    RemoteClassLookup(ClassLoader loader) {
        this.loader = new WeakReference<>(loader);
        ClassLoader ancestor = loader;
        while (ancestor != null && !ancestor.equals(RemoteClassLookup.class.getClassLoader())) {
            ancestor = ancestor.getParent();
        }
        seesRuntime = ancestor != null;
    }

    boolean isRemote(@Nullable String name) {
        if (name == null) {
            return false;
        }
        Header header = headerOf(name);
        return name.equals("jp/lang/RemoteObject") || (header != null && isRemote(header.superName));
    }

    /** Whether a variable of this type can hold a remote object. */
    boolean mayBeRemote(String name) {
        Header header = headerOf(name);
        return header == null || header.isInterface || isRemote(name);
    }

    /** Whether a field instruction means a variable that the program declares in a remote class. */
    boolean isRemoteField(String owner, String field) {
        Header header = headerOf(owner);
        if (header == null || !header.isFromJpc || header.superName == null) {
            return false;
        }
        return header.fields.contains(field) ? isRemote(owner) : isRemoteField(header.superName, field);
    }

    /** Whether a field instruction may mean a variable of a class that {@code jpc} has compiled. */
    boolean isJpcField(@Nullable String owner, String field) {
        Header header = owner == null ? null : headerOf(owner);
        return header != null && (header.fields.contains(field) || isJpcField(header.superName, field));
    }

    private @Nullable Header headerOf(String name) {
        if (name.startsWith("java/")) {
            return null;
        }
        Optional<Header> header = headers.get(name);
        if (header == null) {
            header = Optional.ofNullable(read(name));
            headers.put(name, header);
        }
        return header.orElse(null);
    }

    private @Nullable Header read(String name) {
        ClassLoader from = loader.get();
        try (InputStream in = from == null ? null : from.getResourceAsStream(name.concat(".class"))) {
            if (in == null) {
                return null;
            }
            ClassFileSummary file = new ClassFileSummary(in.readAllBytes());
            return new Header(
                    file.reader.getSuperName(),
                    (file.reader.getAccess() & Opcodes.ACC_INTERFACE) != 0,
                    file.isFromJpc,
                    file.isFromJpc ? file.fields : Set.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
