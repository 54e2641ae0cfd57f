package karmi.rmi.internal;

import java.rmi.Remote;
import karmi.reference.spi.GuardedTarget;

/** The entry of a well-known service in the endpoint's table. It filters the arguments of callers that prove no secret. */
final class ArgumentFilteringService implements GuardedTarget {
    private final RmiEndpoint rmi;
    private final Remote service;

    ArgumentFilteringService(RmiEndpoint rmi, Remote service) {
        this.rmi = rmi;
        this.service = service;
    }

    @Override
    public Object enter() {
        rmi.filterUnprovenCallers();
        return service;
    }

    @Override
    public void leave() {}
}
