package karmi.reference.internal;

import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import karmi.reference.Dispatcher;
import karmi.serial.ObjectPolicy;
import karmi.serial.SerialSettings;
import karmi.transport.Technology;
import karmi.transport.internal.Handshake;
import org.jspecify.annotations.Nullable;

/**
 * What an endpoint's builder collected.
 *
 * @param allRequired whether a technology that cannot listen is an error, even if another can
 */
public record Settings(
        String name,
        Handshake handshake,
        Duration connectTimeout,
        List<Technology> technologies,
        boolean allRequired,
        ObjectPolicy policy,
        SerialSettings serial,
        @Nullable Dispatcher dispatcher,
        @Nullable UnaryOperator<Throwable> translator) {}
