package manual;

import jp.lang.RemoteThread;
import jp.sync.Team;

class TeamsPage {
    static void check() throws InterruptedException {
        //> teams.md: Team.of(2)
        Check.equal(42, sum);
    }
}
