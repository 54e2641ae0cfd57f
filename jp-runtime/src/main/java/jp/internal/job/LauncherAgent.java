package jp.internal.job;

import java.lang.reflect.InvocationTargetException;
import jp.internal.settings.JobSettings;
import karmi.serial.internal.jdk.JdkAccess;

/** Starts the agent that the manifest of {@code -jar} names. No JVM option does, since it has no {@code premain}. */
public final class LauncherAgent {
    public static final String MANIFEST_ENTRY = "Launcher-Agent-Class";

    private LauncherAgent() {}

    public static String jvmOption(String jar) {
        return JobSettings.LAUNCHER_AGENT.option(jar);
    }

    /** Makes the call that {@code java -jar} makes before it loads the main class. */
    static void start() throws StartException {
        String jar = JobSettings.LAUNCHER_AGENT.get();
        if (jar == null) {
            return;
        }
        try {
            Class<?> instrumentation = Class.forName("sun.instrument.InstrumentationImpl");
            JdkAccess.open(instrumentation.getMethod("loadAgent", String.class)).invoke(null, jar);
        } catch (InvocationTargetException e) {
            // The JVM has printed the agent's exception, and throws one that says nothing.
            throw new StartException("Could not start the " + MANIFEST_ENTRY + " of " + jar + ".");
        } catch (ReflectiveOperationException e) {
            throw new StartException("This JDK cannot start the " + MANIFEST_ENTRY + " of " + jar + ": " + e);
        }
    }
}
