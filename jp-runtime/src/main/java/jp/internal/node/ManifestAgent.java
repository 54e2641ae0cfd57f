package jp.internal.node;

import java.lang.reflect.InvocationTargetException;
import jp.spi.JobSettings;
import karmi.serial.spi.JdkAccess;

/** Starts the agent that the manifest of {@code -jar} names. No JVM option does, since it has no {@code premain}. */
final class ManifestAgent {

    private ManifestAgent() {}

    /** Makes the call that {@code java -jar} makes before it loads the main class. */
    static void start() throws NodeStartException {
        String jar = JobSettings.LAUNCHER_AGENT.get();
        if (jar == null) {
            return;
        }
        try {
            Class<?> instrumentation = Class.forName("sun.instrument.InstrumentationImpl");
            JdkAccess.open(instrumentation.getMethod("loadAgent", String.class)).invoke(null, jar);
        } catch (InvocationTargetException e) {
            // The JVM has printed the agent's exception, and throws one that says nothing.
            throw new NodeStartException(
                    "Could not start the " + JobSettings.LAUNCHER_AGENT_ENTRY + " of " + jar + ".");
        } catch (ReflectiveOperationException e) {
            throw new NodeStartException(
                    "This JDK cannot start the " + JobSettings.LAUNCHER_AGENT_ENTRY + " of " + jar + ": " + e);
        }
    }
}
