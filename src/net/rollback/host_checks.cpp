// The host's side of a desync. Its world is the match's, so a guest that differs is out at once and the rest play on.
// The two then find the first tick that differs from their hashes, and the guest compares their worlds of that tick.

#include "host.hpp"

#include "../transport/terms.hpp"

#include <weft/core/log.hpp>

namespace weft::net::detail {

void RollbackHost::check_claim(Visitor& visitor) {
    if (!visitor.follows() || !visitor.claim || visitor.claim->tick > timeline.settled()) return;
    const Visitor::Claim claim = *std::exchange(visitor.claim, std::nullopt);
    // A newcomer can be further behind than the host remembers.
    if (claim.tick < timeline.moments().first()) return;
    if (static_cast<std::uint32_t>(timeline.moments().hash_at(claim.tick)) == claim.hash)
        visitor.agreed = claim.tick;
    else
        doubt(visitor, claim.tick);
}

void RollbackHost::doubt(Visitor& visitor, Tick tick) {
    unseat(visitor);
    visitor.step = Step::Doubted;
    visitor.since = now;

    Moments& moments = timeline.moments();
    const Tick first = std::max(visitor.agreed, moments.first());
    moments.hash_between(first, timeline.settled());
    begin_packet(writer, RollbackPacket::Doubt);
    writer.write_varint(first);
    for (Tick hashed = first; hashed <= timeline.settled(); ++hashed) writer.write(moments.at(hashed).hash);
    endpoint.send(visitor.peer, Delivery::Reliable, writer.bytes());

    Visitor::Inquiry inquiry;
    inquiry.where_written = write_desync_replay(concat("host-with-player-", visitor.seat));
    inquiry.moments = moments;
    inquiry.moments.forget_before(first);
    inquiry.settled = timeline.settled();
    inquiry.finding = name_desync(tick, false);
    visitor.inquiry = std::move(inquiry);
}

void RollbackHost::hear_inquiry(Visitor& visitor, RollbackPacket kind, ByteReader& reader) {
    Visitor::Inquiry& inquiry = *visitor.inquiry;
    if (kind == RollbackPacket::GuestInputs) return;
    if (kind == RollbackPacket::Differs && !inquiry.evidence_sent) {
        const Tick tick = read_match_tick(reader);
        if (tick < inquiry.moments.first() || tick > inquiry.settled) reader.fail("it names a tick that was not asked");
        inquiry.finding = name_desync(tick, reader.read<std::uint8_t>() != 0);
        inquiry.evidence_sent = true;
        ByteWriter evidence;
        begin_packet(evidence, RollbackPacket::Evidence);
        evidence.write_bytes(inquiry.moments.save_at(tick));
        endpoint.send(visitor.peer, Delivery::Reliable, evidence.bytes());
    } else if (kind == RollbackPacket::Verdict && inquiry.evidence_sent) {
        inquiry.finding += concat(": ", printable(reader.read_text().substr(0, max_verdict_bytes)));
        endpoint.drop(visitor.peer, "its world differs from the host's");
        forget_visitor(visitor, false);
    } else {
        reader.fail("it is of a kind that is not expected now");
    }
}

void RollbackHost::close_inquiry(Visitor& visitor) {
    if (!visitor.inquiry) return;
    const std::string text = visitor.inquiry->finding + visitor.inquiry->where_written;
    visitor.inquiry.reset();
    log::error("player ", visitor.seat, " is dropped: ", text);
    if (options.on_desync) options.on_desync(static_cast<int>(visitor.seat), text);
}

} // namespace weft::net::detail
