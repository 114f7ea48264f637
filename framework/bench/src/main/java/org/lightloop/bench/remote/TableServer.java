package org.lightloop.bench.remote;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.bench.device.Threads;
import org.lightloop.bench.wire.Fields;
import org.lightloop.bench.wire.Letter;
import org.lightloop.bench.wire.Session;

/** Lets one driver on an agent call its own bench's table, and nothing else. */
final class TableServer implements Session.Server {
  private static final Map<String, Method> METHODS = Letter.methodsOf(List.of(OpticalTable.class));

  private final DriverContext context;
  private final ExecutorService thread;
  private final AtomicInteger unanswered = new AtomicInteger();

  TableServer(String agent, DriverContext context) {
    this.context = context;
    thread = Threads.serial("table-for-" + agent);
  }

  @Override
  public void serve(Letter request, Consumer<Letter> reply) {
    Fields.require(unanswered.incrementAndGet() == 1, "one call to the table at a time");
    thread.execute(
        () -> {
          Letter answer = answer(request);
          unanswered.decrementAndGet();
          reply.accept(answer);
        });
  }

  /** A call in progress is left to finish, as the table may be in the middle of its sums. */
  void close() {
    thread.shutdown();
  }

  private Letter answer(Letter request) {
    try {
      Method method = request.methodAmong(METHODS);
      return Letter.answer(method.invoke(context.table(), request.arguments(method)));
    } catch (ReflectiveOperationException | RuntimeException e) {
      return Letter.failure(e);
    }
  }
}
