package jp.internal.node;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jp.internal.cluster.JobThread;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.ControlSender;

/** The addresses of the job's nodes. A node starts with the first few, and asks the launcher for others when it first calls them. */
final class AddressBook {
    private final ControlSender control;

    /** By node. Guarded by this. */
    private final Map<Integer, String> known = new HashMap<>();

    AddressBook(ControlSender control) {
        this.control = control;
    }

    /** Takes the addresses of a node and of those that follow it, each as one text. */
    synchronized void add(int firstNode, List<String> addresses) {
        for (int i = 0; i < addresses.size(); i++) {
            known.put(firstNode + i, addresses.get(i));
        }
        notifyAll();
    }

    /** This may wait for the launcher, which a node does not outlive. It keeps an interrupt for later. */
    String addressOf(int node) {
        if (!isKnown(node)) {
            ask(ControlMessage.of(Kind.FIND, node));
        }
        return await(node);
    }

    private synchronized boolean isKnown(int node) {
        return known.containsKey(node);
    }

    private void ask(ControlMessage question) {
        if (!JobThread.isCurrentVirtual()) {
            control.send(question);
            return;
        }
        // An interrupt would close the socket under a virtual thread.
        new JobThread("jp-address") {
            @Override
            public void run() {
                control.send(question);
            }
        }.start();
    }

    private synchronized String await(int node) {
        boolean interrupted = false;
        String address;
        while ((address = known.get(node)) == null) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return address;
    }
}
