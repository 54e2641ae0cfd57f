package manual;

import jp.lang.RemoteThread;
import jp.lang.Shared;

class SharingPage {
    static
    //> shared.md: class Options

    static void check() throws InterruptedException {
        //> shared.md: counts[1]++
        Check.equal(1, counts[1]);

        long seed = Options.SEED;
        RemoteThread other = /** @at 1 */ new RemoteThread(() -> Options.COUNTS[0] = Options.SEED == seed ? 1 : 2);
        other.start();
        other.join();
        Check.equal(1, Options.COUNTS[0]);
    }
}
