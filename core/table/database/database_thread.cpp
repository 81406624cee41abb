#include "table/database/database_thread.h"

#include "base/diagnostic.h"
#include "table/database/database_url.h"

#include <QSqlError>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

namespace dltl::core {
namespace {

using namespace std::chrono_literals;

struct DatabaseRelay {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::function<void()>> steps;
    std::exception_ptr failure;
    bool isDone = false;
    bool isAbandoned = false;
    std::atomic<int> serverProcess = 0; ///< PostgreSQL's, for this connection.

    void handOver(std::function<void()> step) {
        constexpr std::size_t mostWaiting = 4;
        std::unique_lock lock(mutex);
        changed.wait(lock, [&] { return isAbandoned || steps.size() < mostWaiting; });
        if (isAbandoned)
            throw Cancelled();
        steps.push_back(std::move(step));
        changed.notify_all();
    }

    /// Empty once all is done.
    std::function<void()> nextStep(const Job& job) {
        std::unique_lock lock(mutex);
        do
            job.throwIfCancelled();
        while (!changed.wait_for(lock, 20ms, [&] { return isDone || !steps.empty(); }));
        if (failure)
            std::rethrow_exception(failure);
        if (steps.empty())
            return {};
        std::function<void()> step = std::move(steps.front());
        steps.pop_front();
        changed.notify_all();
        return step;
    }

    /// Returns whether the work has ended by then.
    bool abandonWithin(std::chrono::milliseconds timeout) {
        std::unique_lock lock(mutex);
        isAbandoned = true;
        changed.notify_all();
        return changed.wait_for(lock, timeout, [&] { return isDone; });
    }
};

void workReadOnly(const DatabaseSettings& settings, DatabaseRelay& relay,
                  const std::function<void(const Database&, const HandOver&)>& work) {
    const Database database(settings);
    QSqlDatabase connection = database.connection();
    const bool isPostgreSql = settings.driver == DatabaseSettings::Driver::PostgreSql;
    const bool isInTransaction = connection.transaction();
    if (isPostgreSql) {
        database.select("SET TRANSACTION READ ONLY");
        relay.serverProcess = database.valueOf("SELECT pg_backend_pid()").toInt();
    } else if (settings.driver == DatabaseSettings::Driver::Odbc) {
        QSqlQuery(connection).exec("SET TRANSACTION READ ONLY"); // Where the database has it.
    }
    try {
        work(database, std::bind_front(&DatabaseRelay::handOver, &relay));
    } catch (...) {
        if (isInTransaction && connection.isOpen())
            connection.rollback(); // Some ODBC drivers commit when they close.
        throw;
    }
    // This also shows that the connection lasted, whatever its driver took for the last row.
    const bool hasEnded = !isInTransaction || connection.rollback();
    database.require(hasEnded, connection.lastError());
}

/// Stops the query, which the server would otherwise go on with.
void cancelOnServer(const DatabaseSettings& settings, int process) {
    try {
        Database(settings).valueOf(QString("SELECT pg_cancel_backend(%1)").arg(process));
    } catch (const Failure&) {
        // It is gone already.
    }
}

} // namespace

void readFromDatabase(const std::string& source, Job& job,
                      std::function<void(const Database&, const HandOver&)> work) {
    const DatabaseSettings settings = settingsForReading(source);
    prepareDatabaseDrivers(); // On a thread that stays.
    const auto relay = std::make_shared<DatabaseRelay>();
    std::thread worker([settings, relay, own = std::move(work)] {
        std::exception_ptr failure;
        try {
            workReadOnly(settings, *relay, own);
        } catch (...) {
            failure = std::current_exception();
        }
        const std::lock_guard lock(relay->mutex);
        relay->failure = failure;
        relay->isDone = true;
        relay->changed.notify_all();
    });
    try {
        while (const std::function<void()> step = relay->nextStep(job))
            step();
    } catch (...) {
        if (!relay->abandonWithin(20ms) && relay->serverProcess != 0) {
            // It has to connect, which may take long.
            std::packaged_task<void()> cancel(
                std::bind_front(cancelOnServer, settings, relay->serverProcess.load()));
            const std::future<void> cancelled = cancel.get_future();
            std::thread canceller(std::move(cancel));
            cancelled.wait_for(1s) == std::future_status::ready ? canceller.join()
                                                                : canceller.detach();
        }
        relay->abandonWithin(200ms) ? worker.join() : worker.detach();
        throw;
    }
    worker.join();
}

} // namespace dltl::core
