package karmi.serial.internal.jdkcodec;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InvalidClassException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JdkSerialImageTest {
    /** Reports a size that it does not write the elements for. */
    static final class Boaster extends ArrayDeque<Object> {
        @Override
        public int size() {
            return Integer.MAX_VALUE - 16;
        }
    }

    @Test
    void refusesALengthThatNothingBacks() throws IOException {
        Boaster boaster = new Boaster();
        JdkSerialImage image = JdkSerialImage.of(boaster, new ArrayList<>(), List.of());
        assertThatThrownBy(() -> image.build(owner -> null))
                .isInstanceOf(InvalidClassException.class)
                .hasMessageContaining("REJECTED");
    }
}
