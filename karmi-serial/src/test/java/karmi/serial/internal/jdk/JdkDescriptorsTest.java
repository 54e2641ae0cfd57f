package karmi.serial.internal.jdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import acme.Wares.Counted;
import acme.Wares.Derived;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;

class JdkDescriptorsTest {
    @Test
    void objectInADescriptorsPlaceIsNotBuilt() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new Counted());
        }
        int reads = Counted.READS.get();
        assertThatThrownBy(() -> JdkDescriptors.read(bytes.toByteArray(), Derived.class))
                .isInstanceOf(ClassNotFoundException.class);
        assertThat(Counted.READS).hasValue(reads);
    }
}
