package jp.internal.values;

import jp.gen.Companion;
import jp.lang.RemoteObject;
import karmi.serial.spi.ProductClasses;
import karmi.serial.spi.ProgramScope;
import org.jspecify.annotations.Nullable;

/** Tells serialization where to look for the program's constants. */
public final class ProgramClasses implements ProgramScope {
    private static volatile @Nullable String mainClass;

    /** Every node calls this before it copies anything. Under plain {@code java}, nothing does. */
    public static void startAt(String name) {
        mainClass = name;
    }

    @Override
    public ClassLoader loader() {
        return ClassLoader.getSystemClassLoader();
    }

    @Override
    public @Nullable String mainClass() {
        return mainClass;
    }

    @Override
    public String attribute() {
        return "JavaParty";
    }

    @Override
    public boolean isRuntime(String className) {
        return ProductClasses.has(className)
                || className.contains(Companion.SUFFIX)
                || className.startsWith("org.objectweb.asm.")
                || className.startsWith("net.jpountz.");
    }

    @Override
    public boolean isCompanion(String className) {
        return className.endsWith(Companion.SUFFIX);
    }

    @Override
    public boolean isRemote(Class<?> holder) {
        return RemoteObject.class.isAssignableFrom(holder);
    }

    @Override
    public boolean isInitializer(String methodName) {
        return methodName.equals("<clinit>") || methodName.equals("$clinit") || methodName.equals("writeReplicated");
    }

    @Override
    public boolean passesOn(String className, String methodName) {
        return methodName.equals("result") && className.equals("jp.gen.Copies");
    }
}
