package contract;

import karmi.transport.Technology;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** What every technology must pass. A technology's test extends this class. */
public abstract class TechnologyContract
        implements LinkContract,
                CallContract,
                FailureContract,
                ThreadContract,
                InterruptContract,
                HookContract,
                ReconnectContract {
    private Cluster cluster;

    protected abstract Technology technology();

    @Override
    public Cluster cluster() {
        return cluster;
    }

    @BeforeEach
    void openCluster() {
        cluster = new Cluster(technology());
    }

    @AfterEach
    void closingLeavesNoThread() throws InterruptedException {
        cluster.close();
        Await.until(
                "the cluster's threads have ended",
                () -> cluster.threads("karmi").isEmpty());
    }
}
