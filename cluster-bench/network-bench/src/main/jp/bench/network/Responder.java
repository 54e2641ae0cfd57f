package bench.network;

import java.io.IOException;
import jp.lang.Resident;
import karmi.transport.spi.host.ProcFiles;

/** The far end of the calls that are measured. Its callers are plain Java, so none of their calls is aggregated. */
remote class Responder implements Resident {
    static Responder on(int node) {
        return /** @at node */ new Responder();
    }

    String host() {
        return ProcFiles.hostName();
    }

    void ping() {}

    int take(byte[] bytes) {
        return bytes.length;
    }

    FloorServer.Invitation inviteToFloor(String route) throws IOException {
        return FloorServer.start(route);
    }
}
