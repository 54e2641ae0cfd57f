package till;

import jp.lang.DistributedRuntime;
import karmi.batch.Batch;
import karmi.batch.BatchFuture;
import stock.*;

public class Main {
    public static void main(String[] args) throws Exception {
        DistributedRuntime.setTarget(1);
        Shelf shelf = new Shelf();
        shelf.counts[1] += 5 + shelf.getCounts().length;
        BShelf batch = Batch.create(BShelf.class, shelf);
        BatchFuture<Integer> count = batch.count(1);
        BatchFuture<String> currency = Batch.include(batch, BDrawer.class, new Drawer()).currency();
        batch.flush();
        System.out.println(Shop.name + ": " + count.get() + " for " + new Drawer().coins() + " " + currency.get());
        System.out.println(Shelf.class.getMethod("count", int.class).getParameters()[0].getName());
        System.out.println("label on node " + new Label().node);
    }
}
