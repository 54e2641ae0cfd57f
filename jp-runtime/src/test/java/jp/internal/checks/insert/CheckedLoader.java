package jp.internal.checks.insert;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import jp.internal.checks.insert.CheckInserter.Form;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** Loads a folder's classes with checks, and with hooks that call {@link RecordingChecks}. */
final class CheckedLoader extends URLClassLoader {
    private static final Map<String, String> STAND_INS = Map.of(
            "jp/internal/shared/ArrayChecks", Type.getInternalName(RecordingChecks.class),
            "jp/internal/shared/SharedArray", Type.getInternalName(RecordingChecks.Copy.class));

    private final @Nullable Form form;
    private final LoaderClasses classes = new LoaderClasses(this);

    /** @param form null for no checks */
    CheckedLoader(Path folder, @Nullable Form form) throws IOException {
        super(new URL[] {folder.toUri().toURL()}, CheckedLoader.class.getClassLoader());
        this.form = form;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        String path = name.replace('.', '/') + ".class";
        boolean isHook = path.matches("jp/internal/checks/[^/]*");
        if (form == null || findLoadedClass(name) != null || (!isHook && findResource(path) == null)) {
            return super.loadClass(name, resolve);
        }
        try (InputStream in = Objects.requireNonNull(getResourceAsStream(path))) {
            byte[] bytes = in.readAllBytes();
            ClassReader reader = new ClassReader(bytes);
            if (isHook) {
                ClassWriter writer = new ClassWriter(0);
                reader.accept(new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, STAND_INS)), 0);
                bytes = writer.toByteArray();
            } else {
                bytes = Objects.requireNonNullElse(
                        CheckInserter.rewrite(reader, classes, new HookCalls(), form), bytes);
            }
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
