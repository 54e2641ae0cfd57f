package karmi.transport.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import contract.Cluster;
import contract.TechnologyContract;
import java.time.Duration;
import karmi.reference.Endpoint;
import karmi.reference.RemoteReference;
import karmi.transport.CallException;
import karmi.transport.Technology;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class UdpContractTest extends TechnologyContract {
    @Override
    protected Technology technology() {
        return new UdpTechnology();
    }

    /** A stranger gets no answer, so the error comes only at its time-out. */
    @Test
    @Override
    public void wrongSecretIsRefused() {
        Endpoint.Builder builder = cluster().builder().secret(new byte[16]).connectTimeout(Duration.ofMillis(300));
        try (Endpoint stranger = builder.build()) {
            RemoteReference reference = stranger.peer(
                            "B", cluster().endpoint(Cluster.B).addresses())
                    .reference(0);
            assertThatThrownBy(() -> Cluster.call(reference, Cluster.RUN, null, same -> same))
                    .isInstanceOf(CallException.class)
                    .hasMessageContainingAll("no answer", "different secret");
        }
        assertThat(cluster().<Integer>get(Cluster.A, Cluster.B, () -> 1)).isOne();
    }
}
