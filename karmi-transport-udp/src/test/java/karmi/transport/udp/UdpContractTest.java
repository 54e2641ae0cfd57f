package karmi.transport.udp;

import contract.TechnologyContract;
import karmi.transport.Technology;

class UdpContractTest extends TechnologyContract {
    @Override
    protected Technology technology() {
        return new UdpTechnology();
    }
}
