package local;

import static contract.Cluster.A;
import static contract.Cluster.B;
import static org.assertj.core.api.Assertions.assertThat;

import contract.Cluster;
import contract.TechnologyContract;
import karmi.reference.Endpoint;
import karmi.transport.Technology;
import karmi.transport.local.LocalTechnology;
import org.junit.jupiter.api.Test;

class LocalTechnologyTest extends TechnologyContract {
    @Override
    protected Technology technology() {
        return new LocalTechnology();
    }

    @Test
    void callRunsOnTheCallersThread() {
        Thread caller = Thread.currentThread();
        assertThat(cluster().<Boolean>get(A, B, () -> caller.equals(Thread.currentThread())))
                .isTrue();
    }

    @Test
    void isFoundByServiceLoader() {
        try (Endpoint endpoint = Endpoint.builder().secret(Cluster.SECRET).build()) {
            assertThat(endpoint.addresses()).singleElement().asString().startsWith("local:");
        }
    }
}
