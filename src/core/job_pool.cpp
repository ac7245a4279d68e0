#include <weft/core/job_pool.hpp>

#include "signal.hpp"

#include <weft/core/detail/quiet_log.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <exception>
#include <list>
#include <memory>
#include <system_error>
#include <thread>
#include <vector>

namespace weft {
namespace detail {

/// A piece of work, and the work from inside which it was started. A parent outlives its children.
struct JobScope {
    const JobScope* parent = nullptr;

    [[nodiscard]] bool is_inside(const JobScope* outer) const {
        const JobScope* scope = this;
        while (scope != nullptr && scope != outer) scope = scope->parent;
        return scope == outer;
    }
};

struct JobTicket : JobScope {
    std::unique_ptr<OwnedJob> job;
    JobQueue* queue = nullptr;
    /// These two are guarded by the queue's mutex.
    bool queued = false;
    std::list<JobTicket*>::iterator place;
    std::exception_ptr error;
    std::atomic<bool> done = false;
};

namespace {

thread_local const JobScope* current_scope = nullptr;

/// One call of parallel_for. It lives on the caller's stack.
struct alignas(cache_line) Batch : JobScope {
    Batch(std::size_t job_count, FunctionRef<void(std::size_t)> job_to_run)
        : JobScope{current_scope}, count(job_count), job(job_to_run) {}

    std::size_t count;
    FunctionRef<void(std::size_t)> job;
    bool quiet = QuietLog::active();
    std::atomic<std::size_t> next_index = 0;
    /// Threads other than the caller that hold a pointer to this batch.
    std::atomic<unsigned> helpers = 0;
    /// The rest is guarded by the queue's mutex.
    Batch* older = nullptr;
    std::exception_ptr error;
    std::size_t error_index = 0;
};

} // namespace

class JobQueue {
public:
    explicit JobQueue(unsigned threads) {
        try {
            workers_.reserve(threads - 1);
            while (workers_.size() + 1 < threads) workers_.emplace_back([this] { work(); });
        } catch (const std::system_error& error) {
            stop();
            throw Error(concat("cannot start ", threads, " threads: ", error.what(), "; ask for fewer"));
        }
    }

    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;
    ~JobQueue() { stop(); }

    void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> job) {
        Batch batch(count, job);
        if (workers_.empty()) {
            drain(batch);
        } else {
            open(batch);
            drain(batch);
            close(batch);
            help_until(batch, [&] { return batch.helpers == 0; });
        }
        if (batch.error) std::rethrow_exception(batch.error);
    }

    void submit(JobTicket& ticket) {
        if (workers_.empty()) {
            run(ticket);
            return;
        }
        {
            const std::lock_guard lock(mutex_);
            ticket.place = tickets_.insert(tickets_.end(), &ticket);
            ticket.queued = true;
        }
        work_.raise();
    }

    /// Takes the job off the queue, unless it has started.
    bool withdraw(JobTicket& ticket) {
        const std::lock_guard lock(mutex_);
        if (!ticket.queued) return false;
        tickets_.erase(ticket.place);
        ticket.queued = false;
        return true;
    }

    void run(JobTicket& ticket) {
        const JobScope* outer = std::exchange(current_scope, &ticket);
        try {
            ticket.job->run();
        } catch (...) {
            ticket.error = std::current_exception();
        }
        current_scope = outer;
        ticket.done = true;
        progress_.raise();
    }

    void await(const JobTicket& ticket) {
        help_until(ticket, [&] { return ticket.done.load(); });
    }

private:
    void open(Batch& batch) {
        {
            const std::lock_guard lock(mutex_);
            batch.older = std::exchange(newest_, &batch);
        }
        work_.raise();
        if (batch.parent != nullptr) progress_.raise();
    }

    void close(const Batch& batch) {
        const std::lock_guard lock(mutex_);
        Batch** link = &newest_;
        while (*link != &batch) link = &(*link)->older;
        *link = batch.older;
    }

    void drain(Batch& batch) {
        const JobScope* outer = std::exchange(current_scope, &batch);
        for (std::size_t index = batch.next_index++; index < batch.count; index = batch.next_index++) {
            try {
                batch.job(index);
            } catch (...) {
                const std::lock_guard lock(mutex_);
                if (batch.error && batch.error_index < index) continue;
                batch.error = std::current_exception();
                batch.error_index = index;
            }
        }
        current_scope = outer;
    }

    /// Works on one batch that has indices left and is inside `scope`, or anywhere if that is null.
    bool help(const JobScope* scope) {
        std::unique_lock lock(mutex_);
        Batch* batch = newest_;
        while (batch != nullptr && (batch->next_index >= batch->count || !batch->is_inside(scope)))
            batch = batch->older;
        if (batch == nullptr) return false;
        ++batch->helpers;
        lock.unlock();
        const QuietLog as_its_caller(batch->quiet);
        drain(*batch);
        if (--batch->helpers == 0) progress_.raise();
        return true;
    }

    /// A waiting thread takes only work that it is waiting for. Any other could keep it for long,
    /// or need a lock that it holds.
    void help_until(const JobScope& scope, FunctionRef<bool()> finished) {
        for (auto seen = progress_.count(); !finished(); seen = progress_.count())
            if (!help(&scope)) progress_.wait_past(seen);
    }

    bool run_oldest_ticket() {
        std::unique_lock lock(mutex_);
        if (tickets_.empty()) return false;
        JobTicket& ticket = *tickets_.front();
        tickets_.pop_front();
        ticket.queued = false;
        lock.unlock();
        run(ticket);
        return true;
    }

    void work() {
        while (true) {
            const auto seen = work_.count();
            const bool last_look = stopping_;
            if (help(nullptr) || run_oldest_ticket()) continue;
            if (last_look) return;
            work_.wait_past(seen);
        }
    }

    void stop() {
        stopping_ = true;
        work_.raise();
        for (std::thread& worker : workers_) worker.join();
    }

    /// For idle workers: there is a new batch or ticket.
    Signal work_;
    /// For threads in help_until: something has finished, or has started a nested batch.
    Signal progress_;
    BriefMutex mutex_;
    Batch* newest_ = nullptr;
    std::list<JobTicket*> tickets_;
    alignas(cache_line) std::atomic<bool> stopping_ = false;
    std::vector<std::thread> workers_;
};

} // namespace detail

namespace {

unsigned checked_thread_count(unsigned threads) {
    if (threads >= 1 && threads <= JobPool::max_threads) return threads;
    throw Error(
        concat("a JobPool needs 1 to ", JobPool::max_threads, " threads, the caller's included, not ", threads));
}

} // namespace

BackgroundJob& BackgroundJob::operator=(BackgroundJob&& other) noexcept {
    const BackgroundJob dropped(std::exchange(ticket_, std::exchange(other.ticket_, nullptr)));
    return *this;
}

BackgroundJob::~BackgroundJob() {
    // A job that is not done still has its queue, since a pool finishes every job before it goes.
    if (!done() && !ticket_->queue->withdraw(*ticket_)) ticket_->queue->await(*ticket_);
    delete ticket_;
}

bool BackgroundJob::done() const {
    return ticket_ == nullptr || ticket_->done;
}

void BackgroundJob::wait() {
    if (!done()) {
        if (ticket_->queue->withdraw(*ticket_)) ticket_->queue->run(*ticket_);
        ticket_->queue->await(*ticket_);
    }
    if (ticket_ != nullptr && ticket_->error) std::rethrow_exception(ticket_->error);
}

JobPool::JobPool(unsigned threads) : threads_(checked_thread_count(threads)), queue_(new detail::JobQueue(threads)) {}

JobPool::~JobPool() {
    delete queue_;
}

void JobPool::parallel_for(std::size_t count, FunctionRef<void(std::size_t)> job) {
    if (count == 1) job(0);
    if (count > 1) queue_->parallel_for(count, job);
}

BackgroundJob JobPool::adopt(detail::OwnedJob* job) {
    std::unique_ptr<detail::OwnedJob> owned(job);
    auto ticket = std::make_unique<detail::JobTicket>();
    ticket->job = std::move(owned);
    ticket->queue = queue_;
    queue_->submit(*ticket);
    return BackgroundJob(ticket.release());
}

} // namespace weft
