import jp.lang.DistributedRuntime;
import jp.lang.RemoteError;

/** A static variable's object that is only data is still copied, and a constant that differs is refused. */
@SuppressWarnings("remote")
public class StaticData {
    static class Cell { int value; }

    static final Cell DATA = new Cell();
    static final Cell CHANGED = new Cell();
    static Cell current = new Cell();

    static remote class Worker {
        int increment(Cell cell) { return ++cell.value; }
        boolean isChanged(Cell cell) { return cell == CHANGED; }
        boolean isCurrent(Cell cell) { return cell == current; }
    }

    public static void main(String[] args) {
        int last = DistributedRuntime.getMachineCnt() - 1;
        DistributedRuntime.setTarget(last);
        Worker worker = new Worker();
        DATA.value = 5;
        System.out.println(worker.increment(DATA) + " " + worker.increment(DATA) + " " + DATA.value);
        System.out.println(worker.isCurrent(current));
        current = null;
        CHANGED.value = 1;
        try {
            System.out.println(worker.isChanged(CHANGED) && last == 0);
        } catch (RemoteError e) {
            System.out.println(e.getMessage().contains("StaticData.CHANGED is compared with =="));
        }
        System.out.println(worker.increment(DATA));
    }
}
