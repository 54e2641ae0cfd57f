package jp.compiler.internal.driver;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import jp.lang.RemoteObject;
import org.jspecify.annotations.Nullable;

/**
 * Shows Lombok each remote class without the superclass that the scanner gave it. Lombok goes by the {@code extends} clause:
 * it would warn at each {@code @Data}, look for a superclass's builder, and under {@code callSuper} compare identities.
 */
final class LombokView {
    private final Map<ClassTree, Tree> hidden = new HashMap<>();

    void hideSuperclasses(CompilationUnitTree file) {
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitClass(ClassTree type, @Nullable Void unused) {
                Tree superclass = type.getExtendsClause();
                if (superclass != null && superclass.toString().equals(RemoteObject.class.getName())) {
                    hidden.put(type, superclass);
                    setSuperclass(type, null);
                }
                return super.visitClass(type, null);
            }
        }.scan(file, null);
    }

    void restore() {
        hidden.forEach(LombokView::setSuperclass);
        hidden.clear();
    }

    /** javac's trees have no public way to be changed. Lombok itself gets at them through {@code Unsafe}. */
    private static void setSuperclass(ClassTree type, @Nullable Tree superclass) {
        try {
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            Field instance = unsafe.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            Object offset = unsafe.getMethod("objectFieldOffset", Field.class)
                    .invoke(instance.get(null), type.getClass().getField("extending"));
            unsafe.getMethod("putObject", Object.class, long.class, Object.class)
                    .invoke(instance.get(null), type, offset, superclass);
        } catch (ReflectiveOperationException e) {
            throw new UsageError("Lombok cannot work on the remote class " + type.getSimpleName()
                    + " with this JDK; try -J--sun-misc-unsafe-memory-access=allow");
        }
    }
}
