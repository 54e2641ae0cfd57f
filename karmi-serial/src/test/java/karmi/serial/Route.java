package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

/** The two ways for a value to travel, which must agree. */
enum Route {
    LOCAL,
    WIRE;

    static final Copier COPIER = new Copier(TestPolicy.INSTANCE);

    <T> T pass(T value) {
        return this == LOCAL ? COPIER.copy(value) : new Link().pass(value);
    }

    CopyException failure(Object value) {
        CopyException failure = catchThrowableOfType(CopyException.class, () -> pass(value));
        assertThat(failure).isNotNull();
        return failure;
    }
}
