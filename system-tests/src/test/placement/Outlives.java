import jp.internal.cluster.Job;

/** Placement goes on after a node has died, and the job ends while a round is under way. */
public class Outlives extends Stage {
    static remote class Victim {
        long pid() {
            return ProcessHandle.current().pid();
        }
    }

    public static void main(String[] args) throws Exception {
        long pid = /** @at 2 */ new Victim().pid();
        Cell first = /** @at 1 */ new Cell();
        Driver driver = drive(0, first::next);
        awaitRounds(1);
        ProcessHandle.of(pid).orElseThrow().destroyForcibly();
        await(() -> Job.current().isDead(2));
        awaitOn(0, first);
        driver.finish();

        Cell second = /** @at 0 */ new Cell();
        Driver daemon = /** @at 1 */ new Driver(second::next);
        daemon.setDaemon(true);
        daemon.start();
        awaitOn(1, second);
        System.out.println("both have moved");
    }
}
